package note

import (
	"context"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
	"beryl/internal/record/tree"
)

// Tree returns a page of the notes under one parent.
func Tree(ctx context.Context, call *op.Call, in model.NotesTreeInput) (level model.NoteTree, err error) {
	var skip uint32
	if in.Cursor != nil {
		err = paging.Decode(*in.Cursor, &skip)
	}
	if err != nil {
		return level, err
	} else if err := tree.CheckNoteVisible(ctx, call, "parent_id", in.ParentID); err != nil {
		return level, err
	}
	size := optional.Or(paging.DefaultSize, in.Limit)
	if in.ParentID == nil {
		level.Notes, err = asTreeNotes(call.DB.ListTopNotes(ctx, int64(skip), size+1))
	} else {
		level.Notes, err = asTreeNotes(call.DB.ListChildNotes(ctx, in.ParentID, int64(skip), size+1))
	}
	if len(level.Notes) > size {
		level.Notes, level.NextCursor = level.Notes[:size], paging.Encode(skip+uint32(size))
	}
	level.Count, level.Above = len(level.Notes), []model.TreeNote{}
	if err != nil || in.ParentID == nil {
		return level, err
	}
	lineage, err := call.DB.Lineage(ctx, *in.ParentID)
	for _, above := range lineage {
		level.Above = append(level.Above, model.TreeNote{
			ID: above.ID, Title: above.Title, ProjectID: above.ProjectID, HasChildren: above.ID != *in.ParentID || level.Count > 0 || skip > 0,
		})
	}
	return level, err
}

func asTreeNotes[Row db.ListTopNotesRow | db.ListChildNotesRow](rows []Row, err error) ([]model.TreeNote, error) {
	notes := make([]model.TreeNote, len(rows))
	for i, each := range rows {
		row := db.ListTopNotesRow(each)
		notes[i] = model.TreeNote{ID: row.ID, Title: row.Title, ProjectID: row.ProjectID, HasChildren: row.HasChildren, HasFiles: optional.UnlessZero(row.HasFiles)}
	}
	return notes, err
}
