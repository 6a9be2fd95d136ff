package undo

import (
	"context"
	"maps"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op/history"
	"beryl/internal/record/trash"
	"beryl/internal/record/tree"
)

// crossTrash takes back a version that made a record, deleted it or restored it.
func (u *undoer) crossTrash(ctx context.Context, target made, undoing version) error {
	s, err := u.begin(ctx, target)
	if err != nil {
		return u.skipAll(ctx, []made{target}, err)
	}
	if isTrashed := s.DeletedAt != nil; isTrashed != undoing.trashed() {
		return nil // it is where undo would put it
	}
	line := u.report.line(target, s.Title)
	line.Action = new(model.ChangeActionDeleted)
	write := func() error { return u.discard(ctx, s, target, undoing) }
	if undoing.trashed() {
		line.Action, write = new(model.ChangeActionRestored), func() error { return u.restore(ctx, s) }
	}
	done, err := u.attempt(ctx, line, history.Undoes{undoing.number: undoing.fields()}, write)
	if !done {
		s.trail.stands(undoing, undoing.fields())
	} else if undoing.created() {
		s.trail.held = nil
	}
	return err
}

func (u *undoer) discard(ctx context.Context, s *step, target made, undoing version) error {
	others := maps.Clone(s.trail.editors)
	if careful, mayBe := s.record.(delicate); !mayBe || !careful.KeptIfChanged() {
		delete(others, undoing.token)
	}
	if len(others) > 0 && len(s.wanted.Differences(undoing.after)) > 0 {
		return fault.Obstacle("It has been changed since, so it is kept.")
	}
	if s.Kind == model.KindFile && undoing.created() {
		if used, err := u.call.DB.IsFileUsedSince(ctx, s.ID, target.ChangeID, u.changes); err != nil {
			return err
		} else if used {
			return fault.Obstacle("A note that has been written since uses it, so it is kept.")
		}
	}
	return s.Discard(ctx, u.call)
}

// restore puts a record at the top if its parent has no place for it any more.
func (u *undoer) restore(ctx context.Context, s *step) error {
	if public, mayBe := s.record.(restoreExposer); mayBe && !u.mayExpose {
		if exposes, err := public.RestoreExposes(ctx, u.call); err != nil {
			return err
		} else if exposes {
			return fault.Obstacle("A public page would serve it again. To do that, undo this change by its id.")
		}
	}
	hasPlace, err := tree.Readmits(ctx, u.call, s.Record)
	if err != nil {
		return err
	}
	if !hasPlace {
		if err := trash.SetParent(ctx, u.call, s.Record, nil); err != nil {
			return err
		}
	}
	return s.record.(restorer).Restore(ctx, u.call)
}

// editInTrash can only give a record back the parent that restore took from it.
func (u *undoer) editInTrash(ctx context.Context, s *step, changed []string) error {
	if !slices.Equal(changed, []string{"parent_id"}) {
		return fault.Obstacle("It is in the trash. Restore it first.")
	}
	moved := s.Record
	moved.ParentID = idIn(s.wanted, "parent_id")
	if _, err := tree.Readmits(ctx, u.call, moved); err != nil {
		return err
	}
	return trash.SetParent(ctx, u.call, s.Record, moved.ParentID)
}
