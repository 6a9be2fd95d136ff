package record

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/markdown"
)

// Lining keeps a checkbox's line and its task in step. It notes what a call stores, and then settles each
// note once, by comparing its lines and its tasks with the text on which they last agreed.
type Lining struct {
	// IsVerbatim is set by a call that brings a text as it once was. A repeat that it ticks gets no next line.
	IsVerbatim bool
	// Outcome counts the tasks that have followed their lines, Updated those that have only changed, and Rewritten the notes that have followed.
	Outcome            model.CheckboxOutcome
	Updated, Rewritten int

	// notes are to be settled. Each is true if the call itself has decided its text.
	notes map[uuid.UUID]bool
	// moved notes may have gone into the templates' folder, or out of it.
	moved []uuid.UUID
	// written has the tasks that the call has written, as they were before. A new one is nil.
	written map[uuid.UUID]*db.Task
	// ownTags are an import's choices for its notes.
	ownTags map[uuid.UUID]string
	// asksAgain is true if even a line that is a task already may have stopped being one.
	asksAgain bool
	settings  *db.GetCheckboxSettingsRow
}

func (l *Lining) isEmpty() bool { return len(l.notes)+len(l.moved) == 0 }

// Decided notes that a note's text is as the call means it to be, so that a task whose line it lacks gets none.
func (l *Lining) Decided(note uuid.UUID) { l.mark(note, true) }

func (l *Lining) mark(note uuid.UUID, isDecided bool) {
	if l.notes == nil {
		l.notes = map[uuid.UUID]bool{}
	}
	l.notes[note] = l.notes[note] || isDecided
}

// Choose makes tasks of a note's checkboxes that have a tag, or of all for "", whatever the workspace has chosen.
func (l *Lining) Choose(note uuid.UUID, tag string) {
	if l.ownTags == nil {
		l.ownTags = map[uuid.UUID]string{}
	}
	l.ownTags[note] = tag
	l.mark(note, false)
}

// AskAgain has all notes follow a change of the workspace's settings.
func (l *Lining) AskAgain(ctx context.Context, call *op.Call) error {
	l.asksAgain, l.settings = true, nil
	ids, err := call.DB.ListNotesWithCheckboxes(ctx, nil)
	for _, id := range ids {
		l.mark(id, false)
	}
	return err
}

// add is told of every change that is stored.
func (l *Lining) add(change *Change) {
	switch after := change.After.Row().(type) {
	case *db.Note:
		before := optional.Or(db.Note{}, rowOf[db.Note](change.Before))
		bears := before.Body != after.Body || change.moves() || change.trashes() || change.restores()
		if bears && (markdown.MayHaveTaskLines(after.Body) || markdown.MayHaveTaskLines(before.Body)) {
			l.Decided(after.ID)
		}
	case *db.Task:
		before := rowOf[db.Task](change.Before)
		if stored := cmp.Or(before, after); change.cause != followed && stored.Line != nil && stored.PageID != nil {
			if l.written == nil {
				l.written = map[uuid.UUID]*db.Task{}
			}
			if _, isKnown := l.written[after.ID]; !isKnown {
				l.written[after.ID] = before
			}
			l.mark(*stored.PageID, false)
		}
	}
}

// Follow settles the notes now. One that it rewrites is settled a second time, since an edit can change how other lines nest.
func (l *Lining) Follow(ctx context.Context, call *op.Call) error {
	for !l.isEmpty() {
		if l.moved != nil {
			ids, err := call.DB.ListNotesWithCheckboxes(ctx, l.moved)
			if l.moved = nil; err != nil {
				return err
			}
			for _, id := range ids {
				l.mark(id, false)
			}
		}
		if l.settings == nil {
			settings, err := CheckboxSettings(ctx, call)
			if err != nil {
				return err
			}
			l.settings = &settings
		}
		round := *l
		l.notes, l.written = nil, nil
		for _, id := range slices.SortedFunc(maps.Keys(round.notes), op.CompareIDs) {
			sheet := sheet{Lining: l, call: call, isDecided: round.notes[id], written: round.written}
			if err := sheet.settle(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}

// CheckboxSettings returns the workspace's.
func CheckboxSettings(ctx context.Context, call *op.Call) (db.GetCheckboxSettingsRow, error) {
	rows, err := call.DB.GetCheckboxSettings(ctx)
	return append(rows, db.GetCheckboxSettingsRow{Mode: model.CheckboxModeMarked})[0], err
}
