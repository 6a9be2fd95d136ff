// Package runplan plans a run: when each step starts, and how long it gets if time is short.
package runplan

import (
	"math"
	"slices"
	"time"

	"beryl/gen/model"
)

// patience is how long past its time a run waits to be advanced.
const patience = 6 * time.Hour

// Outcome is how and when a step ended.
type Outcome struct {
	Status model.StepStatus `json:"status"`
	At     time.Time        `json:"at"`
}

// Run is all that a plan follows from. Plans are not stored, so one is right whenever it is read.
type Run struct {
	Steps     []model.Step
	Outcomes  []Outcome
	StartedAt time.Time
	FinishBy  *time.Time
}

func (r Run) remaining() []model.Step { return r.Steps[len(r.Outcomes):] }

// since is when the current step began.
func (r Run) since() time.Time {
	if len(r.Outcomes) == 0 {
		return r.StartedAt
	}
	return r.Outcomes[len(r.Outcomes)-1].At
}

// allotFrom counts from the start of a minute, as a person reading a clock does.
func (r Run) allotFrom(start time.Time, steps []model.Step) []int {
	if r.FinishBy == nil {
		return allot(steps, math.MaxInt32)
	}
	return allot(steps, int(math.Floor(r.FinishBy.Sub(start.Truncate(time.Minute)).Minutes())))
}

// Settled returns the outcomes with the steps that are next, and have no time, dropped for good.
func (r Run) Settled() []Outcome {
	for len(r.remaining()) > 0 && r.allotFrom(r.since(), r.remaining())[0] == dropped {
		r.Outcomes = append(slices.Clip(r.Outcomes), Outcome{model.StepStatusDropped, r.since()})
	}
	return r.Outcomes
}

// Expiry is when the run ends by itself if nothing more happens.
func (r Run) Expiry() time.Time {
	expiry := r.since().Add(patience)
	for _, step := range r.remaining() {
		expiry = expiry.Add(time.Duration(full(step)) * time.Minute)
	}
	return expiry
}

// Past lists the steps with what has become of them, and no plan for the rest.
func (r Run) Past() []model.RunStep {
	steps, start := make([]model.RunStep, len(r.Steps)), r.StartedAt
	for i, step := range r.Steps {
		steps[i] = model.RunStep{
			Title: step.Title, DurationMinutes: step.DurationMinutes, MinMinutes: step.MinMinutes, Optional: step.Optional, Status: model.StepStatusPending,
		}
		if i >= len(r.Outcomes) {
			continue
		}
		if steps[i].Status = r.Outcomes[i].Status; steps[i].Status != model.StepStatusDropped {
			steps[i].StartsAt, steps[i].EndedAt = new(start), new(r.Outcomes[i].At)
		}
		start = r.Outcomes[i].At
	}
	return steps
}

// Plan is Past with times for the steps to come, and when the last would end. Once the current
// step has overrun, the others share what is left from now.
func (r Run) Plan(now time.Time) (steps []model.RunStep, end time.Time) {
	steps, end = r.Past(), r.since().Truncate(time.Minute)
	minutes := r.allotFrom(end, r.remaining())
	for i := range minutes {
		step := &steps[len(r.Outcomes)+i]
		if minutes[i] == dropped {
			step.Status = model.StepStatusDropped
			continue
		}
		step.StartsAt, step.PlannedMinutes = new(end), new(minutes[i])
		if end = end.Add(time.Duration(minutes[i]) * time.Minute); i == 0 {
			step.StartsAt = new(r.since()) // to the second, for a timer
			if step.Status = model.StepStatusCurrent; now.Truncate(time.Minute).After(end) {
				end = now.Truncate(time.Minute)
				copy(minutes[1:], r.allotFrom(end, r.remaining()[1:]))
			}
		}
	}
	return steps, end
}
