package project

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/trash"
)

// Undoable is a project as internal/feature/undo works on it.
type Undoable struct{ stored, draft db.Project }

// Open locks a project for undo.
func Open(ctx context.Context, call *op.Call, id uuid.UUID) (*Undoable, error) {
	project, err := lock(ctx, call, id)
	return &Undoable{project, project}, err
}

// Fields implements undo's record.
func (u *Undoable) Fields() history.Fields { return fields(&u.draft) }

// Exposing implements undo's exposer.
func (u *Undoable) Exposing(start history.State) (exposing []string, err error) {
	var first db.Project
	err = fields(&first).Set(start)
	openness := map[model.Visibility]int{model.VisibilityPrivate: 0, model.VisibilityUnlisted: 1, model.VisibilityPublic: 2}
	if openness[u.draft.Visibility] > openness[first.Visibility] {
		exposing = []string{"visibility", "public_slug"}
	}
	if min(openness[u.draft.Visibility], openness[first.Visibility]) > 0 {
		exposing = append(exposing, "name", "description")
	}
	return exposing, err
}

// Save implements undo's record.
func (u *Undoable) Save(ctx context.Context, call *op.Call) error {
	return save(ctx, call, u.stored, u.draft)
}

// Discard removes the project if it is empty.
func (u *Undoable) Discard(ctx context.Context, call *op.Call) error {
	holds, err := call.DB.ProjectHoldsRecords(ctx, &u.stored.ID)
	switch {
	case err != nil:
		return err
	case holds:
		return fault.Obstacle("The project is not empty.")
	case u.stored.PublicSlug != nil:
		return fault.Obstacle("The project has an index page. Make it private first.")
	case call.Caller.Projects != nil:
		return call.Caller.RefuseNarrowed("remove a project")
	}
	_, err = trash.Put(ctx, call, u.stored.ID)
	return err
}

// Restore implements undo's record.
func (u *Undoable) Restore(ctx context.Context, call *op.Call) error {
	if err := trash.Take(ctx, call, u.stored.ID); err != nil {
		return err
	}
	return index(ctx, call, u.stored)
}
