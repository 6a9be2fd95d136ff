package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/fault"
	"beryl/internal/serve/web/view"
)

func listNotes(r *request) page {
	filter := r.with(args{"order": model.NoteOrderUpdated}, "tag", "project_id", "parent_id", "links_to", "cursor")
	return view.Notes(r.level(args{}), run[model.NoteList](r, operation.NotesList, filter))
}

func offerNote(r *request) page { return view.NewNote(r.level(args{})) }

// note leaves the backlinks out, as they can take longer than all the rest of a page.
func (r *request) note(id any) model.Note {
	return run[model.Note](r, operation.NotesGet, args{"id": id, "without_backlinks": true})
}

// openNote returns the note in the path, and where it sits.
func (r *request) openNote() view.OpenNote {
	open := view.OpenNote{Note: r.note(r.PathValue("id")), Inside: r.level(args{"parent_id": r.PathValue("id")})}
	open.Tree = r.treeDownTo(open.Inside)
	return open
}

func listBacklinks(r *request) page {
	return view.Backlinks(run[model.Note](r, operation.NotesGet, r.record()))
}

func showNote(r *request) page {
	open := r.openNote()
	return view.Note(open, r.read(open.Note))
}

func editNote(r *request) page {
	open := r.openNote()
	if !r.me.MayEdit(open.ProjectID) {
		return r.redirect(view.PathOf(model.KindNote, open.ID))
	}
	return view.Editor(open)
}

// fileNote saves the note's menu. A note shares its parent's project, so a choice of one settles the other.
func fileNote(r *request) page {
	note := r.note(r.PathValue("id"))
	switch parent := r.Form.Get("parent_id"); {
	case parent == "" && r.Form.Get("_parent") != "" && !r.Form.Has("parent_id"):
		r.ok(fault.Refusal("choose one of the notes that are found, to move this one under it"))
	case parent != "" && !r.Form.Has("project_id"):
		if project := r.note(parent).ProjectID; project != nil {
			r.Form.Set("project_id", project.String())
		} else {
			r.Form.Set("project_id", "")
		}
	case parent == "" && r.Form.Has("project_id"):
		r.Form.Set("parent_id", "")
	}
	r.Form.Set("id", note.ID.String())
	r.Form.Set("_then", view.PathOf(model.KindNote, note.ID))
	return r.write(operation.NotesUpdate)
}

func showNoteHistory(r *request) page {
	return view.NoteHistory(r.openNote(), run[model.ChangeList](r, operation.ChangesList, r.with(args{"record_id": r.PathValue("id")}, "cursor")))
}

func listParents(r *request) page {
	filter := args{"limit": 8, "order": model.NoteOrderUpdated, "query": r.Form.Get("_parent")}
	return view.Parents(run[model.NoteList](r, operation.NotesList, filter).Notes)
}

func listTags(r *request) page {
	return view.Tags(r.level(args{}), run[model.TagList](r, operation.TagsList, nil).Tags)
}

func listFiles(r *request) page {
	return view.Files(r.level(args{}), run[model.FileList](r, operation.FilesList, r.with(args{}, "project_id", "cursor")))
}
