package property

import (
	"cmp"
	"context"
	"io"
	"slices"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/feature/file"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/query"
	"beryl/internal/record/tree"
	"beryl/internal/rules/bases"
)

// QueryBase returns a page of one view of a base.
func QueryBase(ctx context.Context, call *op.Call, in model.BasesQueryInput) (shown model.BaseView, err error) {
	source, err := sourceOf(ctx, call, in)
	if err = cmp.Or(err, tree.CheckNoteVisible(ctx, call, "this_id", in.ThisID)); err != nil {
		return shown, err
	}
	view, err := bases.ReadView(source, optional.Or("", in.View))
	if err != nil {
		return shown, fault.New(model.ErrorCodeInvalidArgument, "This base cannot be drawn, as %s.", err)
	}
	q, this := query.New(ctx, call, view.Exprs()...), optional.Or(in.ID, in.ThisID)
	q.This, q.Formulas = q.Load(this)[this], view.Formulas
	found := q.Find(view.Filter, query.Scope{WithFiles: true})
	slices.SortFunc(found, func(a, b *bases.File) int { return op.CompareIDs(a.ID, b.ID) }) // so that ties keep their order from page to page
	q.Expect(found)
	if q.Sort(found, view.Orders); view.Limit > 0 {
		found = found[:min(view.Limit, len(found))]
	}
	page, next, err := paging.Slice(view.Name, found, in.Limit, in.Cursor)
	shown = model.BaseView{Name: view.Name, Type: view.Type, Views: view.Others, Count: len(page), Total: new(len(found)), NextCursor: next}
	q.Expect(found)
	shown.Columns = columnsOf(q, view, found)
	q.Expect(page)
	shown.Rows = make([]model.BaseRow, len(page))
	for i, row := range page {
		shown.Rows[i] = rowOf(q, view, row)
	}
	return shown, cmp.Or(err, q.Failure("source"))
}

func sourceOf(ctx context.Context, call *op.Call, in model.BasesQueryInput) (string, error) {
	if in.Source != nil {
		return *in.Source, tree.CheckNoteVisible(ctx, call, "id", &in.ID)
	}
	stored, err := call.DB.GetFile(ctx, in.ID)
	if err != nil {
		return "", fault.IfMissing(err, "id", model.KindFile)
	} else if stored.Size > limit.Base.Max {
		return "", fault.Over("id", limit.Base, "Split its views over several files.")
	}
	content, err := io.ReadAll(file.Content(ctx, call.DB, stored))
	return string(content), err
}
