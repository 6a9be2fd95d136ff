package undo

import (
	"fmt"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/history"
	"beryl/internal/op"
)

const mostLines = 1000

type report struct {
	model.UndoReport
	call *op.Call
	// stillStands are the changes of which some step was skipped.
	stillStands map[uuid.UUID]bool
}

func newReport(call *op.Call) report {
	return report{model.UndoReport{Undone: []model.UndoStep{}, Skipped: []model.UndoStep{}}, call, map[uuid.UUID]bool{}}
}

func (r *report) line(target made, title string) model.UndoStep {
	line := model.UndoStep{ChangeID: target.ChangeID, Type: target.Kind, ID: target.RecordID}
	if r.call.Caller.Reads(target.Kind) {
		line.Title = &title
	}
	return line
}

func (r *report) add(line model.UndoStep) {
	if r.UndoneCount++; r.UndoneCount <= mostLines {
		r.Undone = append(r.Undone, line)
	}
}

func (r *report) skip(line model.UndoStep, fields []string, reason string) {
	line.Action, line.Fields, line.Reason = nil, shown(fields), &reason
	r.stillStands[line.ChangeID] = true
	if r.SkippedCount++; r.SkippedCount <= mostLines {
		r.Skipped = append(r.Skipped, line)
	}
}

func shown(fields []string) []string {
	return slices.DeleteFunc(slices.Clone(fields), history.IsInternal)
}

func (r *report) finish(dryRun bool) model.UndoReport {
	counts := fmt.Sprintf("Steps undone: %d. Skipped: %d.", r.UndoneCount, r.SkippedCount)
	switch r.DryRun = dryRun; {
	case r.UndoneCount+r.SkippedCount == 0:
		r.Summary = "There is nothing to undo: no such change was made, or all is as it was before."
	case dryRun:
		r.Summary = "This is a dry run, and nothing has changed. " + counts
	case r.UndoneCount > 0:
		r.Summary, r.ChangeID = counts+" To redo, undo change_id.", &r.call.ChangeID
	default:
		r.Summary = counts
	}
	return r.UndoReport
}
