// Package tree finds and locks what is above and below a record.
package tree

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

// Place is where a record lives. Nil means at the top, and in no project.
type Place struct {
	Parent, Project *uuid.UUID
}

// Is reports whether two places are the same.
func (p Place) Is(other Place) bool {
	return Same(p.Parent, other.Parent) && Same(p.Project, other.Project)
}

// Same reports whether two ids are equal or both missing.
func Same(a, b *uuid.UUID) bool { return a == b || a != nil && b != nil && *a == *b }

// ProjectForNew returns the project of a new record that has no parent, and authorizes the write there.
func ProjectForNew(ctx context.Context, call *op.Call, asked *uuid.UUID) (*uuid.UUID, error) {
	if narrowed := call.Caller.Projects; asked == nil && len(narrowed) > 0 {
		if len(narrowed) != 1 {
			return nil, fault.Invalid("project_id", "is required, because you can reach only these projects: %v.", narrowed)
		}
		asked = &narrowed[0]
	}
	return asked, call.Authorize(ctx, asked)
}

// Parent is a note or a task that records can go under.
type Parent = db.ShareNotesRow

// Parents are some by their ids. One that the caller cannot see is missing.
type Parents map[uuid.UUID]Parent

// Share adds some notes or tasks, and keeps them from being moved, renamed or deleted until the call ends.
func (p Parents) Share(ctx context.Context, call *op.Call, kind model.Kind, ids ...uuid.UUID) error {
	if kind == model.KindNote {
		notes, err := call.DB.ShareNotes(ctx, ids)
		for _, note := range notes {
			p[note.ID] = note
		}
		return err
	}
	if err := call.DB.ShareTasks(ctx, ids); err != nil { // apart, so that the query sees what the lock waited for
		return err
	}
	tasks, err := call.DB.ListTaskParents(ctx, ids)
	for _, task := range tasks {
		p[task.ID] = Parent(task)
	}
	return err
}

// PlaceNew returns where a new record goes, and authorizes the write there. kind is that of its parent, which must have been shared.
func (p Parents) PlaceNew(ctx context.Context, call *op.Call, kind model.Kind, asked Place) (Place, error) {
	if asked.Parent == nil {
		project, err := ProjectForNew(ctx, call, asked.Project)
		return Place{Project: project}, err
	}
	parent, isFound := p[*asked.Parent]
	if !isFound || parent.IsTrashed {
		return Place{}, fault.NotFound("parent_id", kind)
	}
	if asked.Project != nil && !Same(asked.Project, parent.ProjectID) {
		return Place{}, cmp.Or[error](call.Authorize(ctx, asked.Project),
			fault.Invalid("project_id", "is not the parent's project, and a child is always in that. Leave one of the two out."))
	}
	return Place{asked.Parent, parent.ProjectID}, cmp.Or(call.Authorize(ctx, parent.ProjectID), CheckRoom(parent, 1))
}

// PlaceUnderNote is Share and PlaceNew, for a caller that needs the place before it saves the record.
func PlaceUnderNote(ctx context.Context, call *op.Call, asked Place) (_ Place, levelsAbove int, err error) {
	parents, parent := Parents{}, optional.Or(uuid.Nil, asked.Parent)
	if asked.Parent != nil {
		if err := parents.Share(ctx, call, model.KindNote, parent); err != nil {
			return Place{}, 0, err
		}
	}
	place, err := parents.PlaceNew(ctx, call, model.KindNote, asked)
	return place, len(parents[parent].Titles), err
}

// CheckRoom refuses to put so many levels under a parent if that would nest too deep.
func CheckRoom(parent Parent, levels int) error {
	if len(parent.Titles)+levels > limit.Nesting.Max {
		return fault.Over("parent_id", limit.Nesting, "Choose a parent nearer the top.")
	}
	return nil
}

// CheckNoteVisible refuses an argument that was sent and names no note that the caller can see.
func CheckNoteVisible(ctx context.Context, call *op.Call, field string, id *uuid.UUID) error {
	if id == nil {
		return nil
	}
	visible, err := call.DB.VisibleNotes(ctx, []uuid.UUID{*id})
	if err == nil && len(visible) == 0 {
		return fault.NotFound(field, model.KindNote)
	}
	return err
}
