package op

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op/meaning"
	"beryl/internal/postgres"
)

// Call is one operation under way: all that a feature's function needs.
type Call struct {
	// DB runs queries in the call's transaction, and shows only what the caller may see.
	DB *db.Queries
	// Privileged is DB outside row-level security. Its queries must name the workspace, and what they find is never shown.
	Privileged *db.Queries
	Caller     *Caller
	// Padded is true if blank arguments were dropped from the input.
	Padded bool
	// ChangeID is the id that a write's change will have, and Now the time that its records get.
	ChangeID uuid.UUID
	Now      time.Time
	// Finisher is set by internal/record.
	Finisher Finisher

	service   *Service
	operation *Operation
	tx        *postgres.Pipeline
	role      string
	seesTrash bool
	locks     locks
	recording
	access

	newRecords        int
	overwritten       []version
	warned            string
	sightings         Sightings
	showsOnlyGlimpses bool
}

// NewID returns an id for a new record. Ids rise with time, which keeps indexes compact.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

// CompareIDs orders ids, and so puts the older first.
func CompareIDs(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) }

// Writes reports whether the operation is a write.
func (c *Call) Writes() bool { return c.operation.Writes }

// Attempt runs work so that, if it fails, it has changed and recorded nothing and the call can go on.
func (c *Call) Attempt(ctx context.Context, work func() error) error {
	recorded, role, held := c.recording, c.role, maps.Clone(c.locks)
	err := c.tx.Attempt(ctx, work)
	if err != nil {
		c.recording, c.role, c.locks, c.access = recorded, role, held, access{}
	}
	return err
}

var errDryRun = errors.New("a dry run is rolled back")

// Rehearse runs work, and if it is a dry run takes it all back.
func (c *Call) Rehearse(ctx context.Context, dryRun bool, work func() error) error {
	if !dryRun {
		return work()
	}
	rehearsal := func() error {
		if err := work(); err != nil {
			return err
		}
		return cmp.Or(c.finish(ctx), errDryRun)
	}
	if err := c.Attempt(ctx, rehearsal); !errors.Is(err, errDryRun) {
		return err
	}
	return nil
}

// WithTrash runs work with the records in the trash visible too.
func (c *Call) WithTrash(ctx context.Context, work func() error) error {
	if c.seesTrash {
		return work()
	} else if err := c.DB.SeeTrash(ctx, true); err != nil {
		return err
	}
	c.seesTrash = true
	defer func() { c.seesTrash = false }()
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

// Meaning returns the index for search by meaning, which may be nil.
func (c *Call) Meaning() *meaning.Index { return c.service.options.Meaning }

// PageURL returns the address of a public page. host is empty for the main address.
func (c *Call) PageURL(host, slug string) string { return c.service.options.Addresses.Page(host, slug) }

// Again runs work in a new transaction for the same caller and operation. It lets a reply be read
// piece by piece after the call has returned, with no connection held while the client is slow.
func (c *Call) Again(ctx context.Context, work func(*Call) error) error {
	return c.service.transact(ctx, c.Caller, c.operation, work)
}
