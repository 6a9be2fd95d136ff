package feed

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"beryl/internal/op"
)

// cursor is a reader's place in the feed, and what they could see when they got there.
type cursor struct {
	Number int64
	// StartedAt is where the feed ended when the reader began. They are not told of what had gone by then.
	StartedAt     int64
	NewestProject uuid.UUID
	// Sight is a digest of all else that decides which records they get.
	Sight [16]byte
}

func (r reader) sight(projects []uuid.UUID) [16]byte {
	caller := r.call.Caller
	sum := sha256.Sum256(fmt.Append(nil, r.end.FeedEpoch, caller.WorkspaceID, caller.Projects == nil,
		slices.Sorted(slices.Values(caller.ReadableKinds())), slices.SortedFunc(slices.Values(projects), op.CompareIDs)))
	return [16]byte(sum[:16])
}

// stillHolds reports whether the reader has had all that they now see up to a cursor, and nothing more.
// A project that has been made since does not stand in the way, as all its records come later.
func (r reader) stillHolds(ctx context.Context, at cursor, projects []uuid.UUID) (bool, error) {
	var older, newer []uuid.UUID
	for _, id := range projects {
		if op.CompareIDs(id, at.NewestProject) > 0 {
			newer = append(newer, id)
		} else {
			older = append(older, id)
		}
	}
	if isSame := r.sight(older) == at.Sight; !isSame || newer == nil {
		return isSame, nil
	}
	hasMissed, err := r.call.Privileged.HasFeedUpTo(ctx, r.call.Caller.WorkspaceID, at.Number, newer)
	return !hasMissed, err
}
