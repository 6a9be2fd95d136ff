package postgres

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"beryl/internal/base/fault"
)

// Lane is the transactions that may all be waiting for one lock: a workspace's writes, or its reads.
// The nil workspace is for work on accounts.
type Lane struct {
	Workspace uuid.UUID
	Writes    bool
}

// longestTurnWait is as long as a transaction waits for a lock.
const longestTurnWait = 10 * time.Second

// shares keeps one lane from taking the pool. A lane gets a connection only while it holds fewer than
// are free, so a blocked lane holds half of them at most, a second one a quarter, and so on.
type shares struct {
	mutex sync.Mutex
	free  int
	lanes map[Lane]*share
}

type share struct {
	held    int
	waiting []chan struct{}
}

// InLane runs work, which may use one connection, when it is the lane's turn.
func (d *Database) InLane(ctx context.Context, lane Lane, work func() error) error {
	if err := d.shares.take(ctx, lane); err != nil {
		return err
	}
	defer d.shares.give(lane)
	return work()
}

func (s *shares) take(ctx context.Context, lane Lane) error {
	turn, err := s.join(lane)
	if turn == nil {
		return err
	}
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(longestTurnWait):
		err = fault.Unavailable("Other calls in this workspace are taking long, perhaps behind an import.")
	}
	if !s.withdraw(lane, turn) { // its turn came in the same moment
		s.give(lane)
	}
	return err
}

// join returns a channel to wait on, or nil if the lane's turn is now.
func (s *shares) join(lane Lane) (chan struct{}, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	own := s.lanes[lane]
	if own == nil {
		own = &share{}
		s.lanes[lane] = own
	}
	switch {
	case own.held < s.free:
		own.held, s.free = own.held+1, s.free-1
		return nil, nil //nolint:nilnil // see above
	case len(own.waiting) >= longestQueue:
		return nil, fault.Unavailable("This workspace has more calls than it can take.")
	default:
		turn := make(chan struct{})
		own.waiting = append(own.waiting, turn)
		return turn, nil
	}
}

// withdraw reports whether a call was still waiting.
func (s *shares) withdraw(lane Lane, turn chan struct{}) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	own := s.lanes[lane]
	at := slices.Index(own.waiting, turn)
	if at >= 0 {
		own.waiting = slices.Delete(own.waiting, at, at+1)
		s.forgetIfIdle(lane)
	}
	return at >= 0
}

// give passes a connection on to the waiting lane that holds the fewest.
func (s *shares) give(lane Lane) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lanes[lane].held--
	s.free++
	s.forgetIfIdle(lane)
	for {
		var next *share
		for _, each := range s.lanes {
			if len(each.waiting) > 0 && each.held < s.free && (next == nil || each.held < next.held) {
				next = each
			}
		}
		if next == nil {
			return
		}
		close(next.waiting[0])
		next.waiting, next.held, s.free = next.waiting[1:], next.held+1, s.free-1
	}
}

func (s *shares) forgetIfIdle(lane Lane) {
	if own := s.lanes[lane]; own.held == 0 && len(own.waiting) == 0 {
		delete(s.lanes, lane)
	}
}

func (s *shares) waiting() (calls int32) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, each := range s.lanes {
		calls += int32(len(each.waiting))
	}
	return calls
}
