package undo

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// undoer is one undo under way. It gathers steps for as long as their order does not matter, and stores those together.
type undoer struct {
	call *op.Call
	// mayExpose is true if the change was named by id.
	mayExpose bool
	// changes are those to take back, and versions are what they made of each record that is not done with.
	changes  []uuid.UUID
	versions map[key][]int
	// madeIn has the version that each change made of each record.
	madeIn map[uuid.UUID]map[key]int
	// records are those of the next targets, locked. One that the caller cannot see any more is nil.
	records map[key]record.Record
	trails  map[key]*trail
	gathered

	report report
	scopes []model.Scope
	// denial is the first refusal for the caller's role, or for a read-only project.
	denial error
}

// gathered are steps that have yet to be stored, in the order that they will be.
type gathered struct {
	// plain are edits that bear on no other record, and crossings all go the same way: into the trash or out of it.
	plain, crossings []*step
	// alone is an edit that other records' steps may depend on, such as a move.
	alone *step

	edits      map[key]*step
	isCrossing map[key]bool
	// finished are the records whose last target has been gathered.
	finished []key
}

func newUndoer(call *op.Call, targets []target, mayExpose bool) *undoer {
	u := &undoer{call: call, mayExpose: mayExpose, versions: map[key][]int{}, records: map[key]record.Record{}, trails: map[key]*trail{}, report: newReport(call)}
	u.madeIn = map[uuid.UUID]map[key]int{}
	for _, each := range targets {
		if u.madeIn[each.ChangeID] == nil {
			u.madeIn[each.ChangeID] = map[key]int{}
		}
		u.madeIn[each.ChangeID][keyOf(each)] = each.Version
		u.versions[keyOf(each)], u.changes = append(u.versions[keyOf(each)], each.Version), append(u.changes, each.ChangeID)
	}
	u.changes = slices.Compact(u.changes)
	u.gathered = newGathered()
	return u
}

func newGathered() gathered { return gathered{edits: map[key]*step{}, isCrossing: map[key]bool{}} }

func (u *undoer) undoAll(ctx context.Context, targets []target) error {
	record.Links(u.call).Undoes(u.changes)
	record.Lines(u.call).IsVerbatim = true
	for i, next := range targets {
		of := keyOf(next)
		_, isLoaded := u.records[of]
		if !isLoaded || u.isCrossing[of] || u.alone != nil && u.alone.key != of {
			if err := u.flush(ctx); err != nil {
				return err
			}
		}
		if err := u.load(ctx, targets[i:]); err != nil {
			return err
		}
		if err := u.gather(ctx, next); err != nil {
			return err
		}
		if versions := u.versions[of]; next.Version == versions[len(versions)-1] {
			u.finished = append(u.finished, of)
		}
	}
	return u.flush(ctx)
}

// gather adds the step that takes back one version. Edits to one record are stored as one.
func (u *undoer) gather(ctx context.Context, next target) error {
	of, stored := keyOf(next), u.records[keyOf(next)]
	if stored == nil {
		return nil
	}
	trail := u.trails[of]
	var undoing version
	err := stored.Authorize(ctx, u.call)
	if err == nil {
		undoing, err = trail.back(ctx, u.call, next.Version)
	}
	switch {
	case err != nil:
		return u.refused(u.report.line(next, stored.Title()), err)
	case len(trail.outstanding(undoing)) == 0:
		return nil
	case undoing.restored() && u.alsoUndoes(of, undoing.undoes): // a delete and its undo cancel out
		trail.leave(undoing, undoing.fields())
		return nil
	case undoing.crossesTrash():
		return u.gatherCrossing(ctx, &step{key: of, target: next, crossing: undoing})
	default:
		u.gatherEdit(next, undoing)
		return nil
	}
}

func (u *undoer) alsoUndoes(of key, undoes history.Undoes) bool {
	return slices.ContainsFunc(u.versions[of], func(number int) bool { return undoes[number] != nil })
}

// flush stores the steps that have been gathered.
func (u *undoer) flush(ctx context.Context) error {
	steps := u.gathered
	u.gathered = newGathered()
	plain := slices.DeleteFunc(steps.plain, func(each *step) bool { return each == steps.alone })
	if err := u.store(ctx, plain, u.draftEdit); err != nil {
		return err
	}
	if err := u.store(ctx, steps.crossings, u.draftCrossing); err != nil {
		return err
	}
	if steps.alone != nil {
		if err := u.store(ctx, []*step{steps.alone}, u.draftEdit); err != nil {
			return err
		}
	}
	for _, of := range steps.finished {
		if trail := u.trails[of]; trail != nil && len(trail.held) > 0 {
			u.report.skip(trail.heldIn, slices.Sorted(maps.Keys(trail.held)), "It would expose more than is shown now. To do that, undo this change by its id.")
		}
		delete(u.trails, of)
		delete(u.records, of)
	}
	maps.DeleteFunc(u.records, func(of key, _ record.Record) bool { return of.hasOwner() })
	return nil
}
