// Package routine is what happens to routines and their runs.
package routine

import (
	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/record/seen"
)

func stepsOf(routine db.Routine) seen.Text {
	return seen.Of(model.KindRoutine, routine.ID, routine.Version, "steps", routine.Steps)
}

func checkSteps(steps []model.Step) error {
	for i, step := range steps {
		if optional.Or(0, step.MinMinutes) > optional.Or(0, step.DurationMinutes) {
			return fault.InItem(fault.Invalid("min_minutes", "is more than duration_minutes. Send at most that."), "steps", i)
		}
	}
	return nil
}
