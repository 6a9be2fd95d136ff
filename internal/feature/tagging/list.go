// Package tagging is what happens to a tag across notes and tasks.
package tagging

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
)

// List returns the tags that the most records have.
func List(ctx context.Context, call *op.Call, _ model.TagsListInput) (model.TagList, error) {
	const most = 500
	rows, err := call.DB.ListTags(ctx, call.Caller.Reads(model.KindNote), call.Caller.Reads(model.KindTask), most)
	list := model.TagList{Tags: make([]model.TagUse, len(rows)), Count: len(rows)}
	for i, row := range rows {
		list.Tags[i] = model.TagUse{Name: row.Name, Count: row.Notes, Tasks: optional.UnlessZero(row.Tasks)}
	}
	return list, err
}
