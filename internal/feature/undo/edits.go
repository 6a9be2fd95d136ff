package undo

import (
	"context"
	"maps"
	"slices"
	"strings"

	"beryl/gen/model"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// wanted returns a record's state with the values that have been held back from it.
func (u *undoer) wanted(of key) history.State {
	state := u.records[of].Fields().State()
	maps.Copy(state, u.trails[of].held)
	return state
}

// gatherEdit merges the reverse of an edit into the record's step.
func (u *undoer) gatherEdit(next target, edit version) {
	of := keyOf(next)
	stored, trail, s := u.records[of], u.trails[of], u.edits[of]
	if s == nil {
		s = &step{key: of, wanted: u.wanted(of), undoes: history.Undoes{}}
		u.edits[of], u.plain = s, append(u.plain, s)
	}
	fields, before := trail.outstanding(edit), maps.Clone(edit.after)
	for _, name := range fields {
		before[name] = edit.before[name]
	}
	if !isPlain(of.kind, fields) || len(trail.held) > 0 {
		u.alone = s
	}
	var conflicts []string
	s.wanted, conflicts = s.wanted.Revert(before, edit.after, together(stored))
	s.target, s.undoes[edit.number] = next, slices.DeleteFunc(fields, func(name string) bool { return slices.Contains(conflicts, name) })
	if slices.Contains(s.undoes[edit.number], "project_id") {
		s.moves = append(s.moves, edit.change)
	}
	if len(conflicts) > 0 {
		trail.leave(edit, conflicts)
		u.report.skip(u.report.line(next, stored.Title()), conflicts, "It has been changed again since, and that is kept. changes_list shows both changes.")
	} else if of.kind == model.KindNote && next.IsSideEffect {
		record.Lines(u.call).Decided(of.id)
	}
}

// isPlain is true of an edit that no step of another record depends on, and that depends on none.
func isPlain(kind model.Kind, fields []string) bool {
	pointsElsewhere := func(field string) bool { return strings.HasSuffix(field, "_id") }
	return (kind == model.KindNote || kind == model.KindTask || kind == model.KindRoutine) && !slices.ContainsFunc(fields, pointsElsewhere)
}

// together names the fields that go back all at once or not at all, so that undo makes no snapshot that nobody published.
func together(stored record.Record) []string {
	switch row := stored.Row().(type) {
	case *record.Page:
		return slices.Collect(maps.Keys(row.Snapshot()))
	case *record.Run:
		return []string{"outcomes", "ended_at", "_expires_at"}
	default:
		return nil
	}
}

// carriedUndoes names the moves that a record made along with a step's, which it now makes back along with it.
func (u *undoer) carriedUndoes(s *step, carried key) (undoes history.Undoes) {
	for _, move := range s.moves {
		if number, wentAlong := u.madeIn[move][carried]; wentAlong {
			if undoes == nil {
				undoes = history.Undoes{}
			}
			undoes[number] = []string{"project_id"}
		}
	}
	return undoes
}

func (u *undoer) draftEdit(ctx context.Context, s *step) (*record.Change, error) {
	change := record.Edit(u.records[s.key])
	stored := change.Before.Fields().State()
	if !u.mayExpose {
		if err := u.holdBack(ctx, s, stored); err != nil {
			return nil, err
		}
	}
	changed := s.wanted.Differences(stored)
	if len(changed) == 0 {
		return nil, nil //nolint:nilnil // see draft
	}
	s.line.Action, s.line.Fields, change.Undoes = new(model.ChangeActionUpdated), shown(changed), s.undoes
	change.CarriedUndoes = func(carried record.Record) history.Undoes {
		return u.carriedUndoes(s, key{carried.Kind(), carried.ID()})
	}
	return change, change.After.Fields().Set(s.wanted)
}
