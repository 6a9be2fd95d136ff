package feed

import (
	"context"
	"time"

	"beryl/internal/op"
	"beryl/internal/op/paging"
)

// Await returns once the feed may have more than it had at a cursor, or ctx has ended. It looks into the
// database, so it sees what any process writes, also behind a pooler that carries no notifications.
func Await(ctx context.Context, service *op.Service, caller *op.Caller, at string) {
	const glance = 150 * time.Millisecond
	var from cursor
	if paging.Decode(at, &from) != nil {
		return
	}
	for ticks := time.Tick(glance); ; {
		if hasMore, err := service.Privileged().HasFeedAfter(context.WithoutCancel(ctx), caller.WorkspaceID, from.Number); hasMore || err != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
