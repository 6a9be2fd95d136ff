package web

import (
	"slices"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

const notesInLevel = 100

// treeDownTo returns the top level, opened as far as another.
func (r *request) treeDownTo(deepest *view.Level) *view.Level {
	level := deepest
	for i := range slices.Backward(deepest.Above) {
		asked := args{}
		if i > 0 {
			asked["parent_id"] = deepest.Above[i-1].ID.String()
		}
		above := r.level(asked)
		above.Below, level = level, above
	}
	return level
}

func (r *request) level(asked args) *view.Level {
	asked["limit"] = notesInLevel
	parent, _ := asked["parent_id"].(string)
	return &view.Level{NoteTree: run[model.NoteTree](r, operation.NotesTree, asked), Parent: parent}
}

func showTreeLevel(r *request) page {
	return view.Branches(r.level(r.with(args{}, "parent_id", "cursor")))
}
