package web

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/serve/web/view"
)

func listNotes(r *request) page {
	filter := model.NotesListInput{
		Order: new(model.NoteOrderUpdated), Tag: r.text("tag"), Cursor: r.text("cursor"),
		ProjectID: r.optionalID("project_id"), ParentID: r.optionalID("parent_id"), LinksTo: r.optionalID("links_to"),
	}
	return view.Notes(r.topLevel(), run(r, operation.NotesList, filter))
}

func offerNote(r *request) page { return view.NewNote(r.topLevel()) }

// note leaves the backlinks out, as they can take longer than all the rest of a page.
func (r *request) note(id uuid.UUID) model.Note {
	return run(r, operation.NotesGet, model.NotesGetInput{ID: id, WithoutBacklinks: new(true)})
}

// openNote returns the note in the path, and where it sits.
func (r *request) openNote() view.OpenNote {
	open := view.OpenNote{Note: r.note(r.pathID()), Inside: r.level(new(r.pathID()), nil)}
	open.Tree = r.treeDownTo(open.Inside)
	return open
}

func listBacklinks(r *request) page {
	return view.Backlinks(run(r, operation.NotesGet, model.NotesGetInput{ID: r.pathID()}), run(r, operation.NotesRelated, model.NoteInput{ID: r.pathID()}).Results)
}

func showNote(r *request) page {
	open := r.openNote()
	return view.Note(open, r.read(open.Note, open.Body), run(r, operation.TasksList, model.TasksListInput{PageID: &open.ID, Open: new(true), Sort: new(model.TaskOrderDue)}))
}

func editNote(r *request) page {
	open := r.openNote()
	if !r.me.MayEdit(open.ProjectID) {
		return r.redirect(view.PathOf(model.KindNote, open.ID))
	}
	return view.Editor(open)
}

// fileNote saves the note's menu, or a drop in the tree. A note shares its parent's project, so a choice of one settles the other.
func fileNote(r *request) page {
	note := r.note(r.pathID())
	switch parent := r.Form.Get("parent_id"); {
	case parent == "" && r.Form.Get("_parent") != "" && !r.Form.Has("parent_id"):
		r.ok(fault.Refusal("choose one of the notes that are found, to move this one under it"))
	case parent != "" && !r.Form.Has("project_id"):
		if project := r.note(r.id("parent_id")).ProjectID; project != nil {
			r.Form.Set("project_id", project.String())
		} else {
			r.Form.Set("project_id", "")
		}
	case parent == "" && r.Form.Has("project_id"):
		r.Form.Set("parent_id", "")
	}
	r.Form.Set("id", note.ID.String())
	return r.write(operation.NotesUpdate.Operation)
}

func showNoteHistory(r *request) page {
	return view.NoteHistory(r.openNote(), r.changes(model.ChangesListInput{RecordID: new(r.pathID())}))
}

func listParents(r *request) page {
	const most = 8
	found := run(r, operation.NotesSuggest, model.NotesSuggestInput{Query: optional.UnlessZero(strings.TrimSpace(r.Form.Get("_parent"))), OnlyNotes: new(true)}).Suggestions
	found = slices.DeleteFunc(found, func(note model.Suggestion) bool { return note.ID == r.pathID() || !r.me.MayEdit(note.ProjectID) })
	return view.Parents(found[:min(most, len(found))])
}

func listTags(r *request) page {
	return view.Tags(r.topLevel(), run(r, operation.TagsList, model.TagsListInput{}).Tags)
}

func listFiles(r *request) page {
	return view.Files(r.topLevel(), run(r, operation.FilesList, model.FilesListInput{ProjectID: r.optionalID("project_id"), ParentID: r.optionalID("parent_id"), Cursor: r.text("cursor")}))
}
