package routine

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record"
)

// Update changes the fields that were sent.
func Update(ctx context.Context, call *op.Call, in model.RoutinesUpdateInput) (model.Routine, error) {
	before, err := record.Routines.Open(ctx, call, in.ID)
	if err != nil {
		return model.Routine{}, err
	}
	if err := cmp.Or(call.Overwrite(model.KindRoutine, in.ID, before.Version, in.IfVersion), checkSteps(in.Steps)); err != nil {
		return model.Routine{}, err
	}
	clearsSteps := slices.Contains(in.Clear, model.RoutineClearableSteps)
	if in.Steps != nil && len(in.Steps) == 0 && len(before.Steps) > 0 && !clearsSteps {
		if err := optional.CheckAlone("steps", in); err != nil {
			return model.Routine{}, err
		}
	}
	after := before
	after.ProjectID = optional.Clearable(before.ProjectID, in.ProjectID, slices.Contains(in.Clear, model.RoutineClearableProjectID))
	after.Title, after.Steps = optional.Or(before.Title, in.Title), optional.List(before.Steps, in.Steps, clearsSteps)
	if in.Steps != nil || clearsSteps {
		if after.Steps, err = overwriteSteps(ctx, call, before, after, in.IfVersion); err != nil {
			return model.Routine{}, err
		}
	}
	if after, err = record.Routines.Update(ctx, call, before, after); err != nil {
		return model.Routine{}, err
	}
	return presentWithRun(ctx, call, after)
}

// overwriteSteps keeps what others have done to the steps since the token read them.
func overwriteSteps(ctx context.Context, call *op.Call, before, after db.Routine, ifVersion *int) ([]model.Step, error) {
	merged, err := stepsOf(before).Overwrite(ctx, call, stepsOf(after).String(), ifVersion)
	if err != nil {
		return nil, err
	}
	steps := []model.Step{}
	for line := range strings.Lines(merged) {
		var step model.Step
		err = cmp.Or(err, json.Unmarshal([]byte(line), &step))
		steps = append(steps, step)
	}
	if err != nil || checkSteps(steps) != nil || len(steps) > limit.Steps.Max { // each side was sound, but the two together are not
		return nil, stepsOf(before).Conflict(call)
	}
	return steps, nil
}
