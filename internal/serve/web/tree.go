package web

import (
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

const notesInLevel = 100

// treeDownTo returns the top level, opened as far as another.
func (r *request) treeDownTo(deepest *view.Level) *view.Level {
	level := deepest
	for i := range slices.Backward(deepest.Above) {
		var parent *uuid.UUID
		if i > 0 {
			parent = &deepest.Above[i-1].ID
		}
		above := r.level(parent, nil)
		above.Below, level = level, above
	}
	return level
}

func (r *request) topLevel() *view.Level { return r.level(nil, nil) }

func (r *request) level(parent *uuid.UUID, cursor *string) *view.Level {
	level := &view.Level{NoteTree: run(r, operation.NotesTree, model.NotesTreeInput{ParentID: parent, Cursor: cursor, Limit: new(notesInLevel)})}
	if parent != nil {
		level.Parent = parent.String()
	}
	return level
}

func showTreeLevel(r *request) page {
	return view.Branches(r.level(r.optionalID("parent_id"), r.text("cursor")))
}
