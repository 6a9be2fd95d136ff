package undo

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// step is the next write to one record: its edits taken back, or else its way into the trash or out of it.
type step struct {
	key
	// target is the earliest version that it takes back.
	target target
	// wanted is the record with the edits taken back, and undoes names those.
	wanted history.State
	undoes history.Undoes
	// moves are the changes among those that took it to another project.
	moves []uuid.UUID
	// crossing is the version that made the record, deleted it or restored it.
	crossing version

	line model.UndoStep
}

// draft returns the change that a step makes, or nil for none.
type draft func(context.Context, *step) (*record.Change, error)

// store saves some steps, and reports what came of each. A refusal ends only its own step.
func (u *undoer) store(ctx context.Context, steps []*step, draft draft) (err error) {
	var (
		changes []*record.Change
		drafted []*step
	)
	for _, each := range steps {
		each.line = u.report.line(each.target, u.records[each.key].Title())
		change, refusal := draft(ctx, each)
		if change != nil && refusal == nil {
			changes, drafted = append(changes, change), append(drafted, each)
		} else if refusal != nil {
			err = cmp.Or(err, u.refuseStep(each, refusal))
		}
	}
	if err != nil || changes == nil {
		return err
	}
	if err := u.save(ctx, changes); err != nil {
		return err
	}
	for i, change := range changes {
		err = cmp.Or(err, u.conclude(drafted[i], change))
	}
	return err
}

// save wraps a single change in a savepoint, since it may refer to an erased record. Those that are stored together never do.
func (u *undoer) save(ctx context.Context, changes []*record.Change) error {
	const foreignKeyViolation = "23503"
	if len(changes) > 1 {
		return record.SaveEach(ctx, u.call, changes...)
	}
	err := u.call.Attempt(ctx, func() error { return record.SaveEach(ctx, u.call, changes...) })
	if server, ok := errors.AsType[*pgconn.PgError](err); ok && server.Code == foreignKeyViolation {
		changes[0].Refusal, err = fault.Obstacle("Something that it pointed to has been erased."), nil
	}
	return err
}

func (u *undoer) conclude(s *step, change *record.Change) error {
	if refusal, refused := errors.AsType[*fault.Error](change.Refusal); refused {
		if field := optional.Or("", refusal.Reply.Field); field == "parent_id" || field == "project_id" { // it speaks of arguments
			refusal = fault.Obstacle("It cannot go back, because the parent or project that it had is gone or has moved.")
		}
		return u.refuseStep(s, refusal)
	} else if !change.IsStored {
		return nil
	}
	u.report.add(s.line)
	u.records[s.key] = change.After
	for _, id := range change.Carried {
		delete(u.records, key{s.kind, id})
		delete(u.records, key{model.KindFile, id})
	}
	if s.crossing.created() {
		u.trails[s.key].held = nil
	}
	return nil
}

func (u *undoer) refuseStep(s *step, err error) error {
	if s.crossing.number > 0 {
		u.trails[s.key].leave(s.crossing, s.crossing.fields())
	}
	return u.refused(s.line, err)
}

// refused reports a step as skipped, unless its error is a failure.
func (u *undoer) refused(line model.UndoStep, err error) error {
	refusal, isRefusal := errors.AsType[*fault.Error](err)
	if !isRefusal {
		return err
	}
	u.need(refusal.Reply.Scopes...)
	if code := refusal.Reply.Error; u.denial == nil && (code == model.ErrorCodeForbidden || code == model.ErrorCodeReadOnly) {
		u.denial = refusal
	}
	u.report.skip(line, line.Fields, refusal.Reply.Message)
	return nil
}
