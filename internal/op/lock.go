package op

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
)

// Lock is one of a workspace's advisory locks, which a transaction holds until it ends.
type Lock int

// A call takes locks in this order, so that no two calls wait for each other. The locks of rows come after
// LockLongNotes and before those of names. What still deadlocks is tried again: an import locks rows as it meets them.
const (
	// LockImports lets one import run at a time, or two of one vault would each make every note.
	LockImports Lock = iota
	// LockNoteTree and LockTaskTree let one call at a time move, delete or restore records of their
	// family, or rename a note. Calls that only create or edit take neither.
	LockNoteTree
	LockTaskTree
	// LockDailyNotes keeps two calls from each making a day's note.
	LockDailyNotes
	// LockLongNotes lets one call at a time edit a long note, which takes twenty times its size in memory.
	LockLongNotes
	// LockFileNames keeps two uploads from taking one name.
	LockFileNames
	// LockLinkNames makes a call that writes a link and one that changes what its name means take turns.
	LockLinkNames
	// LockFeed lets one reader at a time number the feed's rows.
	LockFeed
	// LockSearchIndex lets one process at a time pack the index.
	LockSearchIndex
)

// Take is for a privileged transaction.
func (l Lock) Take(ctx context.Context, queries *db.Queries, workspace uuid.UUID) error {
	return queries.Lock(ctx, db.LockParams{WorkspaceID: workspace, Lock: int(l), Names: []string{""}, AreShared: []bool{false}})
}

// locks are those that a call has, each with whether it has all of it and not only some names.
type locks map[Lock]bool

func (c *Call) checkOrder(lock Lock) error {
	for held := range c.locks {
		if held > lock {
			return fmt.Errorf("%s takes lock %d after lock %d", c.operation.ID, lock, held)
		}
	}
	if c.locks == nil {
		c.locks = locks{}
	}
	return nil
}

// Holds reports whether the call has taken a lock.
func (c *Call) Holds(lock Lock) bool { return c.locks[lock] }

// Lock waits for a lock.
func (c *Call) Lock(ctx context.Context, lock Lock) error {
	if c.Holds(lock) {
		return nil
	} else if err := c.checkOrder(lock); err != nil {
		return err
	}
	c.locks[lock] = true
	return lock.Take(ctx, c.DB, c.Caller.WorkspaceID)
}

// LockNames takes a lock for some names alone, each exclusively if it maps to true. For many it
// takes the whole lock, since PostgreSQL has room for only a few thousand.
func (c *Call) LockNames(ctx context.Context, lock Lock, names map[string]bool) error {
	const most = 48
	if len(names) > most || c.Holds(lock) {
		return c.Lock(ctx, lock)
	} else if err := c.checkOrder(lock); err != nil {
		return err
	}
	c.locks[lock] = false
	taken := db.LockParams{WorkspaceID: c.Caller.WorkspaceID, Lock: int(lock), Names: []string{""}, AreShared: []bool{true}}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		taken.Names, taken.AreShared = append(taken.Names, "/"+name), append(taken.AreShared, !names[name])
	}
	return c.DB.Lock(ctx, taken)
}
