package op

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/history"
)

// Call is one operation under way: all that a feature's function needs.
type Call struct {
	// DB runs queries in the call's transaction, and shows only what the caller may see.
	DB     *db.Queries
	Caller *Caller
	// Padded is true if blank arguments were dropped from the input.
	Padded bool
	// ChangeID is the id that a write's change will have.
	ChangeID uuid.UUID

	service     *Service
	operation   *Operation
	tx          pgx.Tx
	entries     []history.Entry
	overwritten []version
}

// NewID returns an id for a new record. Ids rise with time, which keeps indexes compact.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// Record notes a change, to be stored as the call commits.
func (c *Call) Record(entry history.Entry) { c.entries = append(c.entries, entry) }

// Recorded returns the entries so far, for the caller to read or amend.
func (c *Call) Recorded() []history.Entry { return c.entries }

func (c *Call) saveHistory(ctx context.Context) error {
	return history.Save(ctx, c.DB, c.Caller.WorkspaceID, c.ChangeID, c.operation.ID, c.Caller.Actor(), c.entries...)
}

// Attempt runs work so that, if it fails, it has changed and recorded nothing and the call can go on.
func (c *Call) Attempt(ctx context.Context, work func() error) error {
	recorded := len(c.entries)
	err := pgx.BeginFunc(ctx, c.tx, func(pgx.Tx) error { return work() })
	if err != nil {
		c.entries = c.entries[:recorded]
	}
	return err
}

// WithTrash runs work with the records in the trash visible too.
func (c *Call) WithTrash(ctx context.Context, work func() error) error {
	if err := c.DB.SeeTrash(ctx, true); err != nil {
		return err
	}
	return cmp.Or(work(), c.DB.SeeTrash(ctx, false))
}

// Local returns a time with the user's offset.
func (c *Call) Local(t time.Time) time.Time { return t.In(c.Caller.Zone) }

// LocalOrNil is Local for a time that may be missing.
func (c *Call) LocalOrNil(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(c.Local(*t))
}

// URL returns where a record can be fetched.
func (c *Call) URL(kind model.Kind, id uuid.UUID) string { return c.service.options.Locate(kind, id) }

// PageURL returns the address of a public page. host is empty for the main address.
func (c *Call) PageURL(host, slug string) string { return c.service.options.Addresses.Page(host, slug) }

// Again runs work in a new transaction for the same caller and operation. It lets a reply be read
// piece by piece after the call has returned, with no connection held while the client is slow.
func (c *Call) Again(ctx context.Context, work func(*Call) error) error {
	return c.service.transact(ctx, c.Caller, c.operation, work)
}
