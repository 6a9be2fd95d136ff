package runplan

import (
	"math"
	"slices"
	"sort"

	"beryl/gen/model"
	"beryl/internal/base/optional"
)

// dropped is the minutes of an optional step for which there is no time.
const dropped = -1

func full(step model.Step) int { return optional.Or(0, step.DurationMinutes) }

func least(step model.Step) int {
	if step.MinMinutes == nil {
		return min(1, full(step))
	}
	return min(max(1, *step.MinMinutes), full(step))
}

// allot shares some minutes among steps. They shrink in proportion, down to their minimums. If that
// is not enough, optional steps are dropped, the later ones first. The rest may still take too long.
func allot(steps []model.Step, available int) []int {
	minutes, spare := make([]int, len(steps)), available
	for _, optional := range []bool{false, true} {
		for i, step := range steps {
			if isOptional := step.Optional != nil && *step.Optional; isOptional != optional {
				continue
			}
			if minutes[i] = least(step); optional && minutes[i] > max(spare, 0) {
				minutes[i] = dropped
			} else {
				spare -= minutes[i]
			}
		}
	}
	grow(steps, minutes, spare)
	return minutes
}

// grow adds spare minutes so that every step above its minimum has the same share of its full time.
func grow(steps []model.Step, minutes []int, spare int) {
	at := func(share float64) (grown []int, added int) {
		grown = slices.Clone(minutes)
		for i, step := range steps {
			if minutes[i] != dropped {
				grown[i] = max(minutes[i], int(math.Round(share*float64(full(step)))))
				added += grown[i] - minutes[i]
			}
		}
		return grown, added
	}
	const finest = 1 << 30
	tooMuch := sort.Search(finest+1, func(part int) bool { _, added := at(float64(part) / finest); return added > spare })
	grown, added := at(float64(max(0, tooMuch-1)) / finest)
	// Steps that would gain a minute at the same share cannot all have it.
	next, _ := at(float64(min(tooMuch, finest)) / finest)
	for i := range minutes {
		if minutes[i] = grown[i]; next[i] > grown[i] && added < spare {
			minutes[i], added = minutes[i]+1, added+1
		}
	}
}
