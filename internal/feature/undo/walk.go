package undo

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

// undoer is one undo under way.
type undoer struct {
	call *op.Call
	// mayExpose is true if the change was named by id.
	mayExpose bool
	// versions are those to take back, and changes are what made them.
	changes  []uuid.UUID
	versions map[key][]int
	trails   map[key]*trail
	// own are the places in call.Recorded of each record's entries, as far as indexed.
	own     map[key][]int
	indexed int

	report report
	scopes []model.Scope
	// denial is the first refusal for the caller's role, or for a read-only project.
	denial error
}

func (u *undoer) undoAll(ctx context.Context, targets []made) error {
	last := map[key]int{}
	for i, target := range targets {
		last[keyOf(target)], u.versions[keyOf(target)] = i, append(u.versions[keyOf(target)], target.Version)
		u.changes = append(u.changes, target.ChangeID)
	}
	u.changes = slices.Compact(u.changes)
	for next := 0; next < len(targets); {
		of, end := keyOf(targets[next]), next
		for end < len(targets) && keyOf(targets[end]) == of {
			end++
		}
		if err := u.undoRun(ctx, targets[next:end]); err != nil {
			return err
		}
		if trail := u.trails[of]; trail != nil && end > last[of] {
			if len(trail.held) > 0 {
				u.report.skip(trail.heldIn, slices.Sorted(maps.Keys(trail.held)), "It would expose more than is shown now. To do that, undo this change by its id.")
			}
			delete(u.trails, of)
		}
		next = end
	}
	return u.unwindPins(ctx, targets)
}

// unwindPins gives links the targets that they had, in place of those that the undone changes and this one's steps gave them.
func (u *undoer) unwindPins(ctx context.Context, targets []made) error {
	if !u.call.HasChanged() {
		return nil
	}
	changes := []uuid.UUID{u.call.ChangeID}
	for _, target := range targets {
		if !u.report.stillStands[target.ChangeID] {
			changes = append(changes, target.ChangeID)
		}
	}
	return u.call.DB.UnwindPins(ctx, slices.Compact(changes))
}

// undoRun takes back versions of one record that came one after another. Edits in a row are stored as one.
func (u *undoer) undoRun(ctx context.Context, run []made) error {
	var current *step
	for i, target := range run {
		var err error
		if current == nil {
			current, err = u.begin(ctx, target)
		}
		var undoing version
		if err == nil {
			undoing, err = current.trail.back(ctx, u.call, target.Version)
		}
		if err != nil {
			return cmp.Or(u.skipAll(ctx, run[i:], err), u.finish(ctx, current))
		}
		switch {
		case len(current.trail.outstanding(undoing)) == 0:
		case undoing.restored() && u.alsoUndoes(target, undoing.undoes): // a delete and its undo cancel out
			current.trail.stands(undoing, undoing.fields())
		case undoing.crossesTrash():
			if err := u.finish(ctx, current); err != nil {
				return err
			}
			if current, err = nil, u.crossTrash(ctx, target, undoing); err != nil {
				return err
			}
		default:
			current.revert(target, undoing)
		}
	}
	return u.finish(ctx, current)
}

func (u *undoer) alsoUndoes(target made, undoes history.Undoes) bool {
	return slices.ContainsFunc(u.versions[keyOf(target)], func(number int) bool { return undoes[number] != nil })
}

// trailOf starts a record's trail from its state now, less what this undo has carried it through.
func (u *undoer) trailOf(record opened) *trail {
	of := key{record.Kind, record.ID}
	if u.trails[of] == nil {
		state, number := record.Fields().State(), record.Version
		for _, place := range slices.Backward(u.entriesOf(of)) {
			state, number = state.Before(u.call.Recorded()[place].Fields), number-1
		}
		u.trails[of] = &trail{key: of, state: state, version: number, start: state, undone: map[part]bool{}, editors: map[uuid.UUID]bool{}}
	}
	return u.trails[of]
}

func (u *undoer) entriesOf(of key) []int {
	for recorded := u.call.Recorded(); u.indexed < len(recorded); u.indexed++ {
		entry := key{recorded[u.indexed].Kind, recorded[u.indexed].RecordID}
		u.own[entry] = append(u.own[entry], u.indexed)
	}
	return u.own[of]
}

// attempt does one record's writes, marks them as taking back some versions, and reports the outcome.
// It returns false for a refusal, which ends only that step.
func (u *undoer) attempt(ctx context.Context, line model.UndoStep, undoes history.Undoes, write func() error) (done bool, err error) {
	of := key{line.Type, line.ID}
	earlier := len(u.entriesOf(of))
	if err := u.call.Attempt(ctx, write); err != nil {
		return false, u.refused(line, err)
	}
	if entries := u.entriesOf(of); len(entries) > earlier {
		u.call.Recorded()[entries[len(entries)-1]].Undoes = undoes
		u.report.add(line)
	}
	return true, nil
}

// refused reports a step as skipped, unless its error is a failure.
func (u *undoer) refused(line model.UndoStep, err error) error {
	const foreignKeyViolation = "23503"
	if server, ok := errors.AsType[*pgconn.PgError](err); ok && server.Code == foreignKeyViolation {
		err = fault.Obstacle("Something that it pointed to has been erased.")
	}
	refusal, isRefusal := errors.AsType[*fault.Error](err)
	if !isRefusal {
		return err
	}
	u.need(refusal.Reply.Scopes...)
	if code := refusal.Reply.Error; u.denial == nil && (code == model.ErrorCodeForbidden || code == model.ErrorCodeReadOnly) {
		u.denial = refusal
	}
	u.report.skip(line, line.Fields, refusal.Reply.Message)
	return nil
}

func (u *undoer) skipAll(ctx context.Context, targets []made, cause error) error {
	if !fault.IsRefusal(cause) {
		return cause
	}
	return u.call.WithTrash(ctx, func() error {
		record, err := u.call.DB.GetRecord(ctx, targets[0].RecordID, []string{string(targets[0].Kind)})
		if errors.Is(err, pgx.ErrNoRows) { // it has just been moved out of sight
			return nil
		}
		for _, target := range targets {
			err = cmp.Or(err, u.refused(u.report.line(target, record.Title), cause))
		}
		return err
	})
}
