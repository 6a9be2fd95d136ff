package web

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/google/uuid"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/optional"
	"beryl/internal/record/tree"
	"beryl/internal/serve/web/view"
)

const notesInLevel = 100

// expanded has how many notes a page that is drawn again shows under each open parent. The nil id stands for the top.
func (r *request) expanded() url.Values {
	const longest = 4000
	counts, _ := url.ParseQuery(fmt.Sprintf("%.*s", longest, r.Header.Get("Beryl-Expanded"))) // what cannot be read stays closed
	return counts
}

// treeDownTo returns the top level. It is open as far as another, if that is not nil, and wherever a page that is drawn again has it open.
func (r *request) treeDownTo(deepest *view.Level) *view.Level {
	expanded := r.expanded()
	var open func(parent *uuid.UUID, path []model.TreeNote) *view.Level
	open = func(parent *uuid.UUID, path []model.TreeNote) *view.Level {
		level := deepest
		if deepest == nil || !tree.Same(parent, deepest.Parent) {
			level = r.level(parent, nil)
		}
		if len(path) > 0 && !slices.ContainsFunc(level.Notes, func(note model.TreeNote) bool { return note.ID == path[0].ID }) {
			level.Further = &path[0]
			level.Below[path[0].ID] = open(&path[0].ID, path[1:])
		}
		for _, note := range level.Notes {
			if len(path) > 0 && note.ID == path[0].ID {
				level.Below[note.ID] = open(&note.ID, path[1:])
			} else if expanded.Has(note.ID.String()) {
				level.Below[note.ID] = open(&note.ID, nil)
			}
		}
		return level
	}
	return open(nil, optional.Or(view.Level{}, deepest).Above)
}

func (r *request) topLevel() *view.Level { return r.treeDownTo(nil) }

// level has a parent's files after the last page of its notes.
func (r *request) level(parent *uuid.UUID, cursor *string) *view.Level {
	level := &view.Level{Parent: parent, Below: map[uuid.UUID]*view.Level{}}
	level.NoteTree = run(r, operation.NotesTree, model.NotesTreeInput{ParentID: parent, Cursor: cursor, Limit: new(notesInLevel)})
	const most = 2000
	shown, _ := strconv.Atoi(r.expanded().Get(optional.Or(uuid.Nil, parent).String()))
	for level.NextCursor != nil && len(level.Notes) < min(shown, most) {
		more := run(r, operation.NotesTree, model.NotesTreeInput{ParentID: parent, Cursor: level.NextCursor, Limit: new(notesInLevel)})
		level.Notes, level.NextCursor = append(level.Notes, more.Notes...), more.NextCursor
	}
	if parent != nil && level.NextCursor == nil {
		level.Files = run(r, operation.FilesList, model.FilesListInput{ParentID: parent, Limit: new(notesInLevel)})
		slices.SortFunc(level.Files.Files, byName())
	}
	return level
}

func byName() func(a, b model.File) int {
	order := collate.New(language.Und, collate.Numeric, collate.IgnoreCase)
	return func(a, b model.File) int { return order.CompareString(a.Name, b.Name) }
}

func showTreeLevel(r *request) page {
	return view.Branches(r.level(r.optionalID("parent_id"), r.text("cursor")))
}
