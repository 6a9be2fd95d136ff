package record

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/parallel"
	"beryl/internal/op"
	"beryl/internal/record/link"
	"beryl/internal/rules/markdown"
)

// linking is the step that a write leaves for last, so that each link finds its target whatever the order in which records came.
type linking struct {
	pending link.Pending
	Relinked
}

// Relinked counts the notes whose links have been rewritten, and those that cannot spell a new name.
type Relinked struct{ Rewritten, NotRewritten int }

// finish goes round a second time, since rewriting links changes notes.
func (l *linking) finish(ctx context.Context, call *op.Call) error {
	for !l.pending.IsEmpty() {
		stored := l.pending
		l.pending = link.Pending{}
		stale, err := stored.Bind(ctx, call)
		if err != nil {
			return err
		}
		if err := inBatches(ctx, call, model.KindNote, ownFirst(call, stale), func(notes []Record) error { return l.rewrite(ctx, call, notes, stale) }); err != nil {
			return err
		}
	}
	return nil
}

// ownFirst lists the stale notes. Those that the call has just written come while their versions can still be amended.
func ownFirst(call *op.Call, stale link.Stale) (notes []uuid.UUID) {
	others := maps.Clone(stale)
	for _, entry := range call.Unsaved() {
		if others[entry.RecordID] != nil {
			notes = append(notes, entry.RecordID)
			delete(others, entry.RecordID)
		}
	}
	return append(notes, slices.SortedFunc(maps.Keys(others), op.CompareIDs)...)
}

// rewrite leaves as it is a note that cannot spell a new name. Its link still leads to the target.
func (l *linking) rewrite(ctx context.Context, call *op.Call, notes []Record, stale link.Stale) (err error) {
	changes, renamings := make([]*Change, len(notes)), make(map[uuid.UUID]link.Renaming, len(notes))
	for i, note := range notes {
		changes[i] = &Change{Before: note, After: note.Copy(), cause: relinked}
		if renamings[note.ID()], err = stale.Respell(ctx, call, *rowOf[db.Note](note), &l.pending); err != nil {
			return err
		}
	}
	parallel.Each(changes, func(change *Change) {
		note := rowOf[db.Note](change.After)
		if body, isSpelt := markdown.Retarget(note.Body, renamings[note.ID].Of); isSpelt {
			note.Body = body
		}
	})
	err = SaveEach(ctx, call, changes...)
	for _, change := range changes {
		if change.IsStored {
			l.Rewritten++
		} else {
			l.NotRewritten++
		}
	}
	return err
}
