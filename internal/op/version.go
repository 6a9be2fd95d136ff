package op

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
)

// CheckVersion refuses a write that expects another version than the current one.
func CheckVersion(current int, expected *int) error {
	if expected == nil || *expected == current {
		return nil
	}
	refusal := fault.New(model.ErrorCodeVersionConflict,
		"if_version is %d, but the record is at version %d, so nothing changed. Read it again, and base the change on what it holds now.",
		*expected, current).At("if_version")
	refusal.Reply.CurrentVersion = optional.UnlessZero(current)
	return refusal
}

// Held is a record at the version that a write is based on.
type Held struct {
	ID      uuid.UUID
	Version int
}

type version struct {
	kind   model.Kind
	id     uuid.UUID
	number int
	// isReplaced is true once the call has made another.
	isReplaced bool
	isExpected bool
}

// Overwrite is CheckVersion for a write that replaces what is there. If that expects no version,
// and the current one is somebody else's, its reply gets a warning.
func (c *Call) Overwrite(kind model.Kind, id uuid.UUID, current int, expected *int) error {
	at := slices.IndexFunc(c.overwritten, func(old version) bool { return old.id == id && old.kind == kind })
	if at < 0 {
		c.overwritten = append(c.overwritten, version{kind: kind, id: id, number: current, isExpected: expected != nil})
	} else if expected != nil && *expected == c.overwritten[at].number { // a batch names the record again
		return nil
	}
	return CheckVersion(current, expected)
}

// Warn gives the reply a warning, in place of the one that Overwrite would.
func (c *Call) Warn(warning string) { c.warned = warning }

// warning is empty if the call has written over nobody else.
func (c *Call) warning(ctx context.Context) (string, error) {
	if c.warned != "" {
		return c.warned, nil
	}
	for _, old := range c.overwritten {
		if !old.isReplaced || old.isExpected {
			continue
		}
		last, err := c.DB.GetChangeOfVersion(ctx, old.id, old.kind, old.number)
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return "", err
		}
		whose := "somebody else" // in a change that the caller may not see, or on the command line
		if last.TokenID != nil {
			if *last.TokenID == c.Caller.TokenID {
				continue
			}
			whose = fmt.Sprintf("%s (token %q) at %s", *last.UserEmail, *last.TokenName, c.Local(last.At).Format(time.RFC3339))
		}
		return fmt.Sprintf("This was written over version %d of the %s %s, made by %s. If you had not seen that version, "+
			"changes_undo with id %s takes this write back. Send if_version to be refused instead.", old.number, old.kind, old.id, whose, c.ChangeID), nil
	}
	return "", nil
}
