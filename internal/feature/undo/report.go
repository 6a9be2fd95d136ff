package undo

import (
	"cmp"
	"fmt"
	"slices"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/history"
)

const mostLines = 1000

type report struct {
	model.UndoReport
	call *op.Call
	// done has what has come of each record's steps, and order lists those records.
	done  map[key]model.UndoStep
	order []key
}

func newReport(call *op.Call) report {
	return report{
		UndoReport: model.UndoReport{Undone: []model.UndoStep{}, Skipped: []model.UndoStep{}},
		call:       call, done: map[key]model.UndoStep{}}
}

func (r *report) line(each target, title string) model.UndoStep {
	line := model.UndoStep{ChangeID: each.ChangeID, Type: each.Kind, ID: each.RecordID}
	if r.call.Caller.Reads(each.Kind) {
		line.Title = &title
	}
	return line
}

// add folds a step into its record's line. One that comes out of the trash only to go back has no action.
func (r *report) add(line model.UndoStep) {
	of := key{line.Type, line.ID}
	earlier, seen := r.done[of]
	switch was, is := optional.Or("", earlier.Action), *line.Action; {
	case !seen:
		r.order = append(r.order, of)
	case is == model.ChangeActionUpdated:
		line.Action, line.Fields = cmp.Or(earlier.Action, line.Action), slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Fields, line.Fields))))
	case was != "" && was != model.ChangeActionUpdated:
		line.Action = nil
	}
	r.done[of] = line
}

func (r *report) skip(line model.UndoStep, fields []string, reason string) {
	line.Action, line.Fields, line.Reason = nil, shown(fields), &reason
	if r.SkippedCount++; r.SkippedCount <= mostLines {
		r.Skipped = append(r.Skipped, line)
	}
}

func shown(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), history.IsInternal)
}

func (r *report) finish(dryRun bool) model.UndoReport {
	for _, of := range r.order {
		if line := r.done[of]; line.Action != nil {
			if r.UndoneCount++; r.UndoneCount <= mostLines {
				r.Undone = append(r.Undone, line)
			}
		}
	}
	if r.DryRun = dryRun; r.call.HasChanged() {
		r.ChangeID = &r.call.ChangeID
	}
	switch {
	case r.UndoneCount+r.SkippedCount == 0:
		r.Summary = "There is nothing to undo: no such change was made, or all is as it was before."
	case dryRun:
		r.Summary = fmt.Sprintf("Nothing has changed. Records that undo would put back: %d. Steps that it would skip: %d.", r.UndoneCount, r.SkippedCount)
	default:
		r.Summary = fmt.Sprintf("Records put back: %d. Steps skipped: %d.", r.UndoneCount, r.SkippedCount)
	}
	return r.UndoReport
}
