package undo

import (
	"cmp"
	"context"
	"maps"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/publish"
	"beryl/internal/op/history"
	"beryl/internal/record"
)

// gatherCrossing adds a step that takes back a version which made a record, deleted it or restored it.
func (u *undoer) gatherCrossing(ctx context.Context, s *step) error {
	goesAlone := s.kind != model.KindNote && s.kind != model.KindFile && s.kind != model.KindTask
	turnsRound := len(u.crossings) > 0 && u.crossings[0].crossing.trashed() != s.crossing.trashed()
	if goesAlone || turnsRound || u.alone != nil {
		if err := cmp.Or(u.flush(ctx), u.load(ctx, []target{s.target})); err != nil || u.records[s.key] == nil {
			return err
		}
	}
	u.crossings, u.isCrossing[s.key] = append(u.crossings, s), true
	if goesAlone {
		return u.flush(ctx)
	}
	return nil
}

func (u *undoer) draftCrossing(ctx context.Context, s *step) (*record.Change, error) {
	change := record.Edit(u.records[s.key])
	if change.Before.IsTrashed() != s.crossing.trashed() {
		return nil, nil //nolint:nilnil // it is where undo would put it
	}
	change.Undoes = history.Undoes{s.crossing.number: s.crossing.fields()}
	if s.crossing.trashed() {
		s.line.Action = new(model.ChangeActionRestored)
		return change.SetTrashed(u.call, false), u.checkRestore(ctx, s)
	}
	s.line.Action = new(model.ChangeActionDeleted)
	if err := u.checkDiscard(ctx, s); err != nil {
		return nil, err
	} else if page, isPage := change.After.Row().(*record.Page); isPage {
		return change, publish.Reset(ctx, u.call, page)
	}
	return change.SetTrashed(u.call, true), nil
}

func (u *undoer) checkRestore(ctx context.Context, s *step) error {
	if s.kind != model.KindFile || u.mayExpose {
		return nil
	}
	isPublic, err := u.call.DB.AnyFileIsPublic(ctx, []uuid.UUID{s.id})
	if isPublic {
		return fault.Obstacle("A public page would serve it again. To do that, undo this change by its id.")
	}
	return err
}

// checkDiscard keeps a record that somebody else has built on. A task that a completion made is kept whoever has changed it.
func (u *undoer) checkDiscard(ctx context.Context, s *step) error {
	editors := maps.Clone(u.trails[s.key].editors)
	if task, isTask := u.records[s.key].Row().(*db.Task); !isTask || task.PreviousID == nil {
		delete(editors, s.crossing.token)
	}
	if len(editors) > 0 && len(u.wanted(s.key).Differences(s.crossing.after)) > 0 {
		return fault.Obstacle("It has been changed since, so it is kept.")
	} else if s.kind != model.KindFile || !s.crossing.created() {
		return nil
	}
	isUsed, err := u.call.DB.IsFileUsedSince(ctx, s.id, s.target.ChangeID, u.changes)
	if isUsed {
		return fault.Obstacle("A note that has been written since uses it, so it is kept.")
	}
	return err
}
