package op

import (
	"context"
	"time"

	"github.com/google/uuid"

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

	service   *Service
	operation *Operation
	entries   []history.Entry
}

// NewID returns an id for a new record. Ids rise with time, which keeps indexes compact.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// Record notes a change, to be stored as the call commits.
func (c *Call) Record(entry history.Entry) { c.entries = append(c.entries, entry) }

func (c *Call) saveHistory(ctx context.Context) error {
	actor := history.Actor{UserID: &c.Caller.UserID, TokenID: &c.Caller.TokenID}
	return history.Save(ctx, c.DB, c.Caller.WorkspaceID, c.operation.ID, actor, c.entries...)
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
