// Package feed tells a reader what has changed for them since they last asked.
//
// The write path marks a record's row as changed. A reader first numbers the marked rows whose writes have
// committed, so a number is never given out behind a cursor, and writers do not wait for each other.
package feed

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/op/paging"
)

const defaultSize = 200

// Follow returns the next page of the feed.
func Follow(ctx context.Context, call *op.Call, in model.FeedInput) (model.Feed, error) {
	if err := cmp.Or(call.Lock(ctx, op.LockFeed), call.Privileged.NumberFeed(ctx, call.Caller.WorkspaceID)); err != nil {
		return model.Feed{}, err
	}
	end, err := call.Privileged.GetFeedEnd(ctx, call.Caller.WorkspaceID)
	if err != nil {
		return model.Feed{}, err
	}
	r := reader{call, end, optional.Or(defaultSize, in.Limit)}
	if optional.Or(false, in.FromNow) {
		feed, _, err := r.page(ctx, cursor{Number: end.Number, StartedAt: end.Number})
		return feed, err
	} else if in.Cursor == nil {
		return r.start(ctx)
	}
	var from cursor
	if paging.Decode(*in.Cursor, &from) != nil {
		return model.Feed{}, fault.Invalid("cursor", "is not one that the feed gave. Leave it out to start again.")
	}
	feed, projects, err := r.page(ctx, from)
	if err != nil {
		return feed, err
	}
	if holds, err := r.stillHolds(ctx, from, projects); holds || err != nil {
		return feed, err
	}
	feed, err = r.start(ctx)
	feed.Reset = true
	return feed, err
}

type reader struct {
	call *op.Call
	end  db.GetFeedEndRow
	size int
}

func (r reader) start(ctx context.Context) (model.Feed, error) {
	feed, _, err := r.page(ctx, cursor{StartedAt: r.end.Number})
	return feed, err
}

// page also returns the projects that the caller saw as it was read.
func (r reader) page(ctx context.Context, from cursor) (feed model.Feed, projects []uuid.UUID, err error) {
	found, err := r.call.DB.ListFeed(ctx, db.ListFeedParams{After: from.Number, StartedAt: from.StartedAt, Kinds: r.call.Caller.ReadableKinds(), RowLimit: r.size})
	if err != nil {
		return feed, nil, err
	} else if err := json.Unmarshal(found.Records, &feed.Records); err != nil {
		return feed, nil, err
	}
	next := cursor{Number: max(from.Number, r.end.Number), StartedAt: from.StartedAt}
	if feed.More = len(feed.Records) == r.size; feed.More {
		next.Number = found.LastNumber
	}
	next.NewestProject = slices.MaxFunc(append(found.ProjectIDs, uuid.Nil), op.CompareIDs)
	next.Sight = r.sight(found.ProjectIDs)
	feed.Records = distinct(feed.Records)
	feed.Count, feed.Cursor = len(feed.Records), *paging.Encode(next)
	return feed, found.ProjectIDs, nil
}

// distinct drops the second row of a record that has moved between two of the caller's projects.
func distinct(records []model.FeedRecord) []model.FeedRecord {
	listed := make(map[uuid.UUID]bool, len(records))
	return slices.DeleteFunc(records, func(record model.FeedRecord) bool {
		isRepeat := listed[record.ID]
		listed[record.ID] = true
		return isRepeat
	})
}
