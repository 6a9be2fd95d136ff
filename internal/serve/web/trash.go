package web

import (
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/serve/web/view"
)

func listTrash(r *request) page {
	return view.Trash(run(r, operation.TrashList, model.TrashListInput{Cursor: r.text("cursor")}))
}
