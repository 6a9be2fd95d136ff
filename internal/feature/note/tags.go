package note

import (
	"context"

	"beryl/gen/model"
	"beryl/internal/op"
)

// Tags returns the tags that the most notes have.
func Tags(ctx context.Context, call *op.Call, _ model.TagsListInput) (model.TagList, error) {
	const most = 500
	rows, err := call.DB.ListTags(ctx, most)
	list := model.TagList{Tags: make([]model.TagUse, len(rows)), Count: len(rows)}
	for i, row := range rows {
		list.Tags[i] = model.TagUse{Name: row.Name, Count: row.Count}
	}
	return list, err
}
