// Package undo takes changes back.
//
// It goes through the versions that they made from last to first, so that records pass only through
// states that they have been in. For each it winds the record's history back to learn what the
// version changed, merges the reverse into the record as it is now, and gives that to the write path.
package undo

import (
	"cmp"
	"context"
	"slices"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// target is a version to take back.
type target = db.ListVersionsMadeRow

// Undo takes back one change, or all that a token has made since a time.
func Undo(ctx context.Context, call *op.Call, in model.ChangesUndoInput) (model.UndoReport, error) {
	var targets []target
	err := call.WithTrash(ctx, func() (err error) {
		if targets, err = choose(ctx, call, in); err == nil && in.RecordID != nil {
			targets, err = within(ctx, call, targets, *in.RecordID)
		} else { // a task that followed its line follows it back
			hadAny := len(targets) > 0
			if targets = slices.DeleteFunc(targets, func(each target) bool { return each.IsSideEffect && each.Kind == model.KindTask }); hadAny && len(targets) == 0 && in.ID != nil {
				return fault.Obstacle("These tasks only followed the choice of which checkboxes count. Choose as before, and they follow again.")
			}
		}
		return err
	})
	if err != nil {
		return model.UndoReport{}, err
	}
	u := newUndoer(call, targets, in.ID != nil)
	var kinds []model.Kind
	for _, each := range targets {
		// A page that stays as it is needs no scope, and a side effect takes that of its cause.
		if kinds = append(kinds, each.Kind); each.Kind != model.KindPublication && (!each.IsSideEffect || each.Kind == model.KindTask) {
			u.need(op.WriteScope(each.Kind))
		}
	}
	if err := cmp.Or(u.checkScopes(), record.Rearrange(ctx, call, slices.Compact(kinds)...)); err != nil {
		return model.UndoReport{}, err
	}
	dryRun := optional.Or(false, in.DryRun)
	if err := call.Rehearse(ctx, dryRun, func() error { return u.undoAll(ctx, targets) }); err != nil {
		return model.UndoReport{}, err
	}
	if err := u.checkScopes(); err != nil {
		return model.UndoReport{}, err
	}
	if in.ID != nil && len(u.report.done) == 0 && u.denial != nil {
		return model.UndoReport{}, u.denial
	}
	return u.report.finish(dryRun), nil
}

func (u *undoer) need(scopes ...model.Scope) {
	for _, scope := range scopes {
		if !slices.Contains(u.scopes, scope) {
			u.scopes = append(u.scopes, scope)
		}
	}
}

func (u *undoer) checkScopes() error {
	lacking := slices.DeleteFunc(slices.Clone(u.scopes), u.call.Caller.Holds)
	if len(lacking) == 0 {
		return nil
	}
	refusal := fault.New(model.ErrorCodeInsufficientScope,
		"Undo needs the scopes of what it takes back, and this token lacks %v, so nothing changed. Ask the user for one that has them.", lacking)
	refusal.Reply.Scopes = u.scopes
	return refusal
}
