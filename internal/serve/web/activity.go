package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func showActivity(r *request) page {
	filter := model.ChangesListInput{ID: r.optionalID("id"), Actor: r.text("actor"), RecordID: r.optionalID("record_id"), Cursor: r.text("cursor")}
	return view.Activity(run(r, operation.ChangesList, filter), r.devices().Tokens)
}

func undo(r *request) page {
	asked := model.ChangesUndoInput{ID: r.optionalID("id"), RecordID: r.optionalID("record_id"), Actor: r.text("actor"), Since: r.text("since")}
	tried := asked
	tried.DryRun = r.flag("dry_run")
	report := run(r, operation.ChangesUndo, tried)
	if report.DryRun {
		return view.UndoPlan(report, asked)
	}
	return r.changed(view.Undone(report))
}
