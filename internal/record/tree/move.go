package tree

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// Move is what an update says about a record's place.
type Move struct {
	Kind                      model.Kind
	ID                        uuid.UUID
	Parent, Project           *uuid.UUID
	ClearParent, ClearProject bool
}

// Relocates reports whether the update names a place. If so, it takes LockTrees before the record's row,
// so that two moves cannot close a loop or part a child from its parent's project.
func (m Move) Relocates() bool { return m.Parent != nil || m.ClearParent || m.namesProject() }

func (m Move) namesProject() bool { return m.Project != nil || m.ClearProject }

// Apply checks the move and returns the record's new place, which the caller stores. If the project
// changes, all that is below the record has gone along.
func (m Move) Apply(ctx context.Context, call *op.Call, from Place) (Place, error) {
	to := Place{optional.Clearable(from.Parent, m.Parent, m.ClearParent), optional.Clearable(from.Project, m.Project, m.ClearProject)}
	changesProject := !Same(from.Project, to.Project)
	if !changesProject && Same(from.Parent, to.Parent) {
		return from, nil
	}
	if changesProject {
		if err := call.AuthorizeMove(ctx, from.Project, to.Project); err != nil {
			return from, err
		}
	}
	below, height, err := Below(ctx, call, m.Kind, m.ID)
	if err != nil {
		return from, err
	}
	if to.Parent != nil {
		if err := m.checkParent(ctx, call, to, height); err != nil {
			return from, err
		}
	}
	if changesProject {
		err = m.carry(ctx, call, below, from.Project, to.Project)
	}
	return to, err
}

// Below returns the ids of all that is nested in a record, parents first, and how many levels deep that goes.
func Below(ctx context.Context, call *op.Call, kind model.Kind, id uuid.UUID) (ids []uuid.UUID, levels int, err error) {
	descendants, err := call.DB.Descendants(ctx, kind, id)
	for _, descendant := range descendants {
		ids, levels = append(ids, descendant.ID), max(levels, descendant.Depth)
	}
	return ids, levels, err
}

// Branch returns a note and those below it, parents first, and the files under any of them.
func Branch(ctx context.Context, call *op.Call, note uuid.UUID) (notes, files []uuid.UUID, err error) {
	if notes, _, err = Below(ctx, call, model.KindNote, note); err != nil {
		return nil, nil, err
	}
	notes = slices.Insert(notes, 0, note)
	files, err = call.DB.FilesUnder(ctx, notes)
	return notes, files, err
}

func (m Move) checkParent(ctx context.Context, call *op.Call, to Place, levelsBelow int) error {
	lineage, err := lineageOf(ctx, call, m.Kind, *to.Parent)
	if err != nil {
		return err
	}
	switch project := lineage[0].ProjectID; {
	case slices.ContainsFunc(lineage, func(ancestor db.LineageRow) bool { return ancestor.ID == m.ID }):
		return fault.Invalid("parent_id", "is this %s or one nested in it. Choose another parent.", m.Kind)
	case Same(project, to.Project):
		return checkDepth(len(lineage) + 1 + levelsBelow)
	case m.namesProject():
		return fault.Invalid("project_id", "would differ from the parent's, and a child is always in its parent's project. "+
			`Send a parent_id in the same project, or clear: ["parent_id"].`)
	case project == nil:
		return fault.Invalid("parent_id", "is in no project, so the whole workspace would see this %s. "+
			`If that is meant, also send clear: ["project_id"].`, m.Kind)
	default:
		return fault.Invalid("parent_id", "is in another project, so other people would see this %s. "+
			"If that is meant, also send project_id: %q.", m.Kind, project)
	}
}

func (m Move) carry(ctx context.Context, call *op.Call, below []uuid.UUID, from, to *uuid.UUID) error {
	moving := append(slices.Clip(below), m.ID)
	if listed, err := call.DB.MoveChangesAnIndex(ctx, moving, from, to); err != nil {
		return err
	} else if listed {
		if err := call.AuthorizePublicChange("The move changes which pages a project's index lists"); err != nil {
			return err
		}
	}
	carried, err := call.DB.Carry(ctx, to, below, m.ID)
	if err != nil {
		return err
	}
	fields := history.Diff(history.Fields{"project_id": from}, history.Fields{"project_id": to})
	for _, record := range carried {
		call.Record(history.Entry{Kind: record.Kind, RecordID: record.ID, ProjectID: to, Version: record.Version, Fields: fields})
	}
	return call.Later.MoveIndexed(ctx, to, moving)
}
