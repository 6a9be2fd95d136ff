package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func showActivity(r *request) page {
	filter := model.ChangesListInput{ID: r.optionalID("id"), Actor: r.text("actor"), RecordID: r.optionalID("record_id")}
	return view.Activity(r.changes(filter), r.devices())
}

// changes reads on while its pages are only a few sittings, so that a thousand saves do not fill twenty pages.
func (r *request) changes(filter model.ChangesListInput) model.ChangeList {
	const fewSittings, most = 10, 2000
	filter.Cursor, filter.Until = r.text("cursor"), r.text("until")
	list := run(r, operation.ChangesList, filter)
	for list.NextCursor != nil && len(view.Sittings(list.Changes)) < fewSittings && len(list.Changes) < most {
		filter.Cursor, filter.Limit = list.NextCursor, new(100)
		more := run(r, operation.ChangesList, filter)
		list.Changes, list.NextCursor = append(list.Changes, more.Changes...), more.NextCursor
	}
	return list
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
