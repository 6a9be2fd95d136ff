package record

import (
	"context"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/record/link"
)

// finishing is what a write leaves until all its records are stored.
type finishing struct {
	links linking
	lines Lining
	moves []noteMove
	// reminded has the user whose task was last planned, since a call's are nearly all one user's.
	reminded map[uuid.UUID]db.GetRemindedRow
}

func finishingOf(call *op.Call) *finishing {
	if call.Finisher == nil {
		call.Finisher = &finishing{}
	}
	return call.Finisher.(*finishing)
}

// Links returns what the call has stored that links have yet to follow.
func Links(call *op.Call) *link.Pending { return &finishingOf(call).links.pending }

// Lines returns what the call has stored that tasks and their lines have yet to follow.
func Lines(call *op.Call) *Lining { return &finishingOf(call).lines }

// Finish brings lines, tasks and links into step now, so that a reply can show them. The call must save no note or file afterwards.
func Finish(ctx context.Context, call *op.Call) (Relinked, error) {
	step := finishingOf(call)
	err := step.Finish(ctx, call)
	return step.links.Relinked, err
}

// Finish implements op.Finisher. Lines come first, since links end by locking their names. A link that is rewritten can change a line.
func (f *finishing) Finish(ctx context.Context, call *op.Call) error {
	if moves := f.moves; moves != nil {
		f.moves = nil
		if err := repointCanvases(ctx, call, moves); err != nil {
			return err
		}
	}
	for !f.lines.isEmpty() || !f.links.pending.IsEmpty() {
		if err := f.lines.Follow(ctx, call); err != nil {
			return err
		}
		if err := f.links.finish(ctx, call); err != nil {
			return err
		}
	}
	return nil
}
