package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listTrash(r *request) page {
	return view.Trash(run[model.TrashList](r, operation.TrashList, r.with(args{}, "cursor")))
}

func emptyTrash(r *request) page {
	emptied, err := r.me.EmptyTrash(r.Context())
	return r.changed(err, view.Erased(emptied))
}
