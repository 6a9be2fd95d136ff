package file

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op"
	"beryl/internal/record"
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
		before, err := record.Files.Open(ctx, call, user.FileID)
		if fault.Is(err, model.ErrorCodeNotFound) { // it has just been deleted
			continue
		} else if err != nil {
			return nil, err
		}
		after := before
		if after.ParentID = fallback; user.IsBeside {
			after.ParentID = &user.NoteID
		}
		if _, err := record.Files.Update(ctx, call, before, after); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(files, func(id uuid.UUID) bool { return isKept[id] }), nil
}
