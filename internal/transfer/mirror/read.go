// Package mirror is the server's side of beryl sync. It stores what has happened in a folder on disk, and merges it with what has happened here.
package mirror

import (
	"cmp"
	"context"
	"encoding/hex"
	"maps"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/feed"
	"beryl/internal/record/tree"
	"beryl/internal/transfer/importer"
)

// Changes returns the next page of the feed.
func Changes(ctx context.Context, call *op.Call, in model.SyncChangesInput) (changes model.SyncChanges, err error) {
	if err := call.Authorize(ctx, in.ProjectID); err != nil {
		return changes, err
	}
	page, err := feed.Follow(ctx, call, model.FeedInput{Cursor: in.Cursor, Limit: in.Limit})
	if err != nil {
		return changes, err
	}
	end, err := call.Privileged.GetFeedEnd(ctx, call.Caller.WorkspaceID)
	if err != nil {
		return changes, err
	}
	listed := map[uuid.UUID]bool{}
	for _, each := range page.Records {
		if each.Type == model.KindNote || each.Type == model.KindFile {
			listed[each.ID] = true
		}
	}
	changes = model.SyncChanges{Cursor: page.Cursor, More: page.More, Reset: page.Reset, WorkspaceID: call.Caller.WorkspaceID, Epoch: end.FeedEpoch}
	changes.Entries, err = entriesOf(ctx, call, slices.Collect(maps.Keys(listed)), in.ProjectID, false)
	for _, each := range changes.Entries {
		delete(listed, each.ID)
	}
	changes.Gone = slices.AppendSeq([]uuid.UUID{}, maps.Keys(listed))
	return changes, err
}

// Read returns those of some notes that the caller sees.
func Read(ctx context.Context, call *op.Call, in model.SyncReadInput) (read model.SyncEntries, err error) {
	const mostBytes = 16 << 20
	sizes, err := call.DB.ListTextSizes(ctx, in.IDs)
	total := 0
	for _, each := range sizes {
		total += each.Size
	}
	if err != nil || total > mostBytes {
		return read, cmp.Or[error](err, fault.Invalid("ids", "name over 16 MiB of text. Send fewer."))
	}
	read.Entries, err = entriesOf(ctx, call, in.IDs, nil, true)
	return read, err
}

func entriesOf(ctx context.Context, call *op.Call, ids []uuid.UUID, project *uuid.UUID, withBodies bool) ([]model.SyncEntry, error) {
	rows, err := call.DB.ListSyncEntries(ctx, withBodies, ids)
	entries := make([]model.SyncEntry, 0, len(rows))
	for _, row := range rows {
		entry := model.SyncEntry{
			Type: row.Kind, ID: row.ID, ParentID: row.ParentID, ProjectID: row.ProjectID, Title: row.Title, Version: row.Version, UpdatedAt: row.UpdatedAt,
			Size: row.Size, Sha256: hex.EncodeToString(row.Sha256), Names: row.Names, WasFolder: optional.UnlessZero(row.WasFolder),
		}
		if withBodies && row.Kind == model.KindNote {
			entry.Body = &row.Body
		}
		if project == nil || tree.Same(row.ProjectID, project) {
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func digestOf(text string) string { return hex.EncodeToString(importer.Digest(text)) }
