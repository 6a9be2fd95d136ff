package undo

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/activity"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates"
)

// choose returns the versions to take back, last first.
func choose(ctx context.Context, call *op.Call, in model.ChangesUndoInput) ([]target, error) {
	switch {
	case in.ID != nil && in.Actor == nil && in.Since == nil:
		targets, err := call.DB.ListVersionsMade(ctx, []uuid.UUID{*in.ID})
		if err == nil && len(targets) == 0 {
			err = fault.NotFound("id", model.KindChange)
		}
		return targets, err
	case in.ID != nil:
		return nil, fault.Invalid("id", "names one change, and actor with since names many. Send one or the other.")
	case in.Actor == nil:
		return nil, fault.Invalid("id", "is required, unless you send actor and since. changes_list shows both.")
	case in.Since == nil:
		return nil, fault.Invalid("since", "is required with actor. Send the ISO 8601 time of the first change to undo.")
	}
	since, err := dates.Moment("since", in.Since, call.Caller.Zone, dates.Earliest)
	if err != nil {
		return nil, err
	}
	token, err := findToken(ctx, call, *in.Actor, since)
	if err != nil {
		return nil, err
	}
	changes, err := call.DB.ListChangesByToken(ctx, &token, since, limit.Undo.Max+1)
	if err != nil {
		return nil, err
	} else if len(changes) > limit.Undo.Max {
		return nil, fault.Over("since", limit.Undo, "Undo from a later time first.")
	}
	return call.DB.ListVersionsMade(ctx, changes)
}

// within keeps the versions of one record, and of all that is nested in it.
func within(ctx context.Context, call *op.Call, targets []target, id uuid.UUID) ([]target, error) {
	at := slices.IndexFunc(targets, func(each target) bool { return each.RecordID == id && each.Kind != model.KindPublication })
	if at < 0 {
		return nil, fault.NotFound("record_id", fault.AnyKind)
	}
	branch, err := tree.BranchOf(ctx, call, targets[at].Kind, id)
	nested := map[uuid.UUID]bool{id: true}
	for _, each := range slices.Concat(branch.Below, branch.FileIDs()) {
		nested[each] = true
	}
	// A task's line goes back with it, unless the change was about other records too.
	withLines := targets[at].Kind == model.KindTask && !slices.ContainsFunc(targets, func(each target) bool { return !nested[each.RecordID] && !each.IsSideEffect })
	return slices.DeleteFunc(targets, func(each target) bool {
		return !nested[each.RecordID] && (!withLines || each.Kind != model.KindNote) || each.Kind == model.KindPublication
	}), err
}

// findToken goes by the history, which is all that a caller can see of other tokens.
func findToken(ctx context.Context, call *op.Call, actor string, since time.Time) (uuid.UUID, error) {
	id, name := activity.ReadActor(call, actor)
	if id != nil && *id == call.Caller.TokenID {
		return *id, nil
	}
	tokens, err := call.DB.ListTokensNamed(ctx, since, name, id)
	if err == nil && len(tokens) == 0 { // it may have been idle, which is no mistake
		tokens, err = call.DB.ListTokensNamed(ctx, dates.Earliest, name, id)
		tokens = tokens[:min(1, len(tokens))]
	}
	switch {
	case err != nil:
		return uuid.Nil, err
	case len(tokens) == 0:
		return uuid.Nil, fault.New(model.ErrorCodeNotFound,
			"actor names no token that made a change that you can see. Send a token or token_id from changes_list.").At("actor")
	case len(tokens) > 1:
		var choices []string
		for _, token := range tokens {
			choices = append(choices, fmt.Sprintf("%s (%s)", token.TokenID, token.UserEmail))
		}
		return uuid.Nil, fault.Invalid("actor", "is the name of several tokens. Send one of their ids: %s.", strings.Join(choices, ", "))
	}
	return tokens[0].TokenID, nil
}
