package op

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op/history"
	"beryl/internal/postgres"
)

// Call is one operation under way: all that a feature's function needs.
type Call struct {
	// DB runs queries in the call's transaction, and shows only what the caller may see.
	DB *db.Queries
	// Later is DB for a statement that gives no result. It goes out with the next query, which reports its failure.
	Later *db.Queries
	// Ahead is DB for the first query of a read that often needs no other. If one follows, the function is run again.
	Ahead  *db.Queries
	Caller *Caller
	// Padded is true if blank arguments were dropped from the input.
	Padded bool
	// ChangeID is the id that a write's change will have.
	ChangeID uuid.UUID

	service           *Service
	operation         *Operation
	tx                *postgres.Pipeline
	entries           []history.Entry
	stored            int // entries that have gone to the database already
	overwritten       []version
	warned            string
	sightings         Sightings
	showsOnlyGlimpses bool
}

// NewID returns an id for a new record. Ids rise with time, which keeps indexes compact.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// CompareIDs orders ids, and so puts the older first.
func CompareIDs(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) }

// Record notes a change, to be stored as the call commits.
func (c *Call) Record(entry history.Entry) { c.entries = append(c.entries, entry) }

// Recorded returns the entries so far, for the caller to read or amend.
func (c *Call) Recorded() []history.Entry { return c.entries }

// SaveHistory stores the entries so far. A long call does that now and then, so as not to hold them all.
func (c *Call) SaveHistory(ctx context.Context) error {
	change := history.Header{Workspace: c.Caller.WorkspaceID, ID: c.ChangeID, Operation: c.operation.ID, Actor: c.Caller.Actor(), Stored: c.stored}
	entries := c.entries
	c.entries, c.stored = nil, c.stored+len(entries)
	return history.Save(ctx, c.Later, change, entries...)
}

// Writes reports whether the operation is a write.
func (c *Call) Writes() bool { return c.operation.Writes }

// HasChanged reports whether the call has recorded anything.
func (c *Call) HasChanged() bool { return c.stored+len(c.entries) > 0 }

// Attempt runs work so that, if it fails, it has changed and recorded nothing and the call can go on.
func (c *Call) Attempt(ctx context.Context, work func() error) error {
	entries, stored := c.entries, c.stored
	err := c.tx.Attempt(ctx, work)
	if err != nil {
		c.entries, c.stored = entries, stored
	}
	return err
}

var errDryRun = errors.New("a dry run is rolled back")

// Rehearse runs work, and if it is a dry run takes it all back.
func (c *Call) Rehearse(ctx context.Context, dryRun bool, work func() error) error {
	if !dryRun {
		return work()
	}
	if err := c.Attempt(ctx, func() error { return cmp.Or(work(), errDryRun) }); !errors.Is(err, errDryRun) {
		return err
	}
	return nil
}

// WithTrash runs work with the records in the trash visible too.
func (c *Call) WithTrash(ctx context.Context, work func() error) error {
	if err := c.Later.SeeTrash(ctx, true); err != nil {
		return err
	}
	return cmp.Or(work(), c.Later.SeeTrash(ctx, false))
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
