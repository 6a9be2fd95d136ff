package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/base/secret"
	"beryl/internal/serve/web/view"
)

func showActivity(r *request) page {
	changes := run[model.ChangeList](r, operation.ChangesList, r.with(args{}, "id", "actor", "record_id", "cursor"))
	return view.Activity(changes, r.devices(secret.API))
}

func undo(r *request) page {
	report := run[model.UndoReport](r, operation.ChangesUndo, r.with(args{}, "id", "record_id", "actor", "since", "dry_run"))
	if report.DryRun {
		return view.UndoPlan(report, r.with(args{}, "id", "record_id", "actor", "since"))
	}
	return r.changed(nil, view.Undone(report))
}
