package file

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
)

// KeepUsed takes the files under some notes that are about to be deleted, and returns those that can go with them.
// One that another note uses moves under that note, or under fallback if that note is in another project.
func KeepUsed(ctx context.Context, call *op.Call, files, deleted []uuid.UUID, fallback *uuid.UUID) (unused []uuid.UUID, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	users, err := call.DB.ListFileUsers(ctx, files)
	if err != nil {
		return nil, err
	}
	isDeleted, isKept := map[uuid.UUID]bool{}, map[uuid.UUID]bool{}
	for _, note := range deleted {
		isDeleted[note] = true
	}
	for _, user := range users {
		if isDeleted[user.NoteID] || isKept[user.FileID] {
			continue
		}
		isKept[user.FileID] = true
		before, err := lock(ctx, call, user.FileID)
		if err != nil {
			return nil, err
		}
		parent := fallback
		if user.IsBeside {
			parent = &user.NoteID
		}
		if err := move(ctx, call, before, parent); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(files, func(id uuid.UUID) bool { return isKept[id] }), nil
}

// move gives a file another parent in its own project.
func move(ctx context.Context, call *op.Call, before db.File, parent *uuid.UUID) error {
	after, keys := before, []string{before.LinkKey}
	after.ParentID = parent
	call.Record(history.Entry{
		Kind: model.KindFile, RecordID: before.ID, ProjectID: before.ProjectID, Version: before.Version + 1, Fields: history.Diff(fields(&before), fields(&after)),
	})
	if err := cmp.Or(link.Hold(ctx, call, keys), call.Later.MoveFile(ctx, before.ID, parent)); err != nil {
		return err
	}
	return link.Attract(ctx, call, before.ID, keys)
}
