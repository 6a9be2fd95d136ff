package op

import (
	"context"

	"beryl/internal/op/history"
)

// recording is a call's entries for the history.
type recording struct {
	// unsaved have not gone to the database yet.
	unsaved []history.Entry
	// own and sideEffects count all the entries so far.
	own, sideEffects int
}

// Record notes what the call has done to a record, to be stored as it commits. Undo reads entries
// from last to first, and the history shows the last as what the call was about.
func (c *Call) Record(entry history.Entry) {
	c.own++
	c.add(entry, c.own)
}

// RecordSideEffect is Record for an entry that goes before all of the call's own.
func (c *Call) RecordSideEffect(entry history.Entry) {
	c.sideEffects++
	c.add(entry, -c.sideEffects)
}

func (c *Call) add(entry history.Entry, position int) {
	entry.Position = position
	c.unsaved = append(c.unsaved, entry)
	for i, old := range c.overwritten {
		c.overwritten[i].isReplaced = old.isReplaced || old.id == entry.RecordID
	}
}

// Unsaved returns the entries that can still be amended.
func (c *Call) Unsaved() []history.Entry { return c.unsaved }

// HasChanged reports whether the call has recorded anything.
func (c *Call) HasChanged() bool { return c.own+c.sideEffects > 0 }

// SaveHistory stores the entries so far. A long call does that now and then, so as not to hold them all.
func (c *Call) SaveHistory(ctx context.Context) error {
	change := history.Header{
		Workspace: c.Caller.WorkspaceID, ID: c.ChangeID, Operation: c.operation.ID, Actor: c.Caller.Actor(),
		IsBegun: len(c.unsaved) < c.own+c.sideEffects,
	}
	entries := c.unsaved
	c.unsaved = nil
	return history.Save(ctx, c.DB, change, entries...)
}

// Finisher is work that a write leaves until all its records are stored.
type Finisher interface {
	Finish(context.Context, *Call) error
}

// finish is the last step of a write, and of a dry run.
func (c *Call) finish(ctx context.Context) error {
	if c.Finisher == nil {
		return nil
	}
	return c.Finisher.Finish(ctx, c)
}
