package undo

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op/history"
	"beryl/internal/record/tree"
)

// step is the next write to one record.
type step struct {
	opened
	trail          *trail
	report         *report
	stored, wanted history.State
	// last is the earliest edit that is in wanted, and undoes is all of them.
	last   *made
	undoes history.Undoes
}

func (u *undoer) begin(ctx context.Context, target made) (*step, error) {
	record, err := open(ctx, u.call, keyOf(target))
	if err != nil {
		return nil, err
	}
	begun := &step{opened: record, trail: u.trailOf(record), report: &u.report, undoes: history.Undoes{}, stored: record.Fields().State()}
	begun.wanted = maps.Clone(begun.stored)
	maps.Copy(begun.wanted, begun.trail.held)
	return begun, nil
}

// revert merges the reverse of an edit into the state that is wanted.
func (s *step) revert(target made, edit version) {
	var together, conflicts []string
	if group, isGrouped := s.record.(grouped); isGrouped {
		together = group.Together()
	}
	fields, before := s.trail.outstanding(edit), maps.Clone(edit.after)
	for _, name := range fields {
		before[name] = edit.before[name]
	}
	s.wanted, conflicts = s.wanted.Revert(before, edit.after, together)
	s.last, s.undoes[edit.number] = &target, slices.DeleteFunc(fields, func(name string) bool { return slices.Contains(conflicts, name) })
	if len(conflicts) > 0 {
		s.trail.stands(edit, conflicts)
		s.report.skip(s.report.line(target, s.Title), conflicts, "It has been changed again since, and that is kept. changes_list shows both changes.")
	}
}

// finish stores the edits that a step has gathered, if any.
func (u *undoer) finish(ctx context.Context, s *step) error {
	if s == nil || s.last == nil {
		return nil
	}
	line := u.report.line(*s.last, s.Title)
	if !u.mayExpose {
		if err := u.holdBack(ctx, s, line); err != nil {
			return err
		}
	}
	changed := s.wanted.Differences(s.stored)
	if len(changed) == 0 {
		return nil
	}
	line.Action, line.Fields = new(model.ChangeActionUpdated), shown(changed)
	_, err := u.attempt(ctx, line, s.undoes, func() error {
		if s.DeletedAt != nil {
			return u.editInTrash(ctx, s, changed)
		} else if err := s.Fields().Set(s.wanted); err != nil {
			return err
		}
		return s.Save(ctx, u.call)
	})
	return err
}

// holdBack takes out of a step the values that would expose more than the undo found exposed.
func (u *undoer) holdBack(ctx context.Context, s *step, line model.UndoStep) error {
	exposing, err := u.exposing(ctx, s)
	held := history.State{}
	for _, name := range exposing {
		if !reflect.DeepEqual(s.wanted[name], s.stored[name]) {
			held[name], s.wanted[name] = s.wanted[name], s.stored[name]
		}
	}
	for number, fields := range s.undoes {
		s.undoes[number] = slices.DeleteFunc(fields, func(name string) bool { _, isHeld := held[name]; return isHeld })
	}
	if len(held.Differences(s.trail.held)) > 0 || len(held) > len(s.trail.held) {
		s.trail.heldIn = line
	}
	s.trail.held = held
	return err
}

func (u *undoer) exposing(ctx context.Context, s *step) ([]string, error) {
	if public, isExposer := s.record.(exposer); isExposer {
		if err := s.Fields().Set(s.wanted); err != nil {
			return nil, err
		}
		return public.Exposing(s.trail.start)
	}
	exposes, err := tree.MoveExposes(ctx, u.call, s.Kind, s.ID, idIn(s.trail.start, "project_id"), idIn(s.wanted, "project_id"))
	if !exposes {
		return nil, err
	}
	return []string{"project_id", "parent_id"}, err
}

func idIn(state history.State, field string) *uuid.UUID {
	if id, isSet := state[field].(string); isSet {
		return new(uuid.MustParse(id))
	}
	return nil
}
