package runplan_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/rules/runplan"
)

var start = time.Date(2027, 3, 1, 7, 0, 0, 0, time.UTC)

func minutes(count int) time.Time { return start.Add(time.Duration(count) * time.Minute) }

func morning(available int) runplan.Run {
	return runplan.Run{StartedAt: start.Add(40 * time.Second), FinishBy: new(minutes(available)), Steps: []model.Step{
		{Title: "shower", DurationMinutes: new(10), MinMinutes: new(5)},
		{Title: "read", DurationMinutes: new(20), MinMinutes: new(8), Optional: new(true)},
		{Title: "eat", DurationMinutes: new(30), MinMinutes: new(6)},
	}}
}

// spell gives each step to come as start+length, in minutes.
func spell(run runplan.Run, now time.Time) string {
	steps, end := run.Plan(now)
	var parts []string
	for _, step := range steps {
		if step.PlannedMinutes == nil {
			parts = append(parts, string(step.Status))
		} else {
			parts = append(parts, fmt.Sprint(int(step.StartsAt.Sub(start).Minutes()), "+", *step.PlannedMinutes))
		}
	}
	return fmt.Sprint(strings.Join(parts, " "), " = ", end.Sub(start).Minutes())
}

func TestAPlanShrinksThenDrops(t *testing.T) {
	t.Parallel()
	for available, want := range map[int]string{
		90: "0+10 10+20 30+30 = 60",
		30: "0+5 5+10 15+15 = 30",
		25: "0+5 5+8 13+12 = 25",
		19: "0+5 5+8 13+6 = 19",
		18: "0+5 dropped 5+13 = 18",
		-5: "0+5 dropped 5+6 = 11",
	} {
		assert.Equal(t, want, spell(morning(available), start), "%d minutes", available)
	}
}

func TestALateRunIsPlannedAgain(t *testing.T) {
	t.Parallel()
	run := morning(60)
	assert.Equal(t, "0+10 35+10 45+15 = 60", spell(run, minutes(35)), "the current step has overrun")

	run.Outcomes = []runplan.Outcome{{Status: model.StepStatusDone, At: minutes(50)}}
	run.Outcomes = run.Settled()
	assert.Equal(t, "done dropped 50+10 = 60", spell(run, minutes(50)))
}

func TestAPlanUsesItsTimeAndNoMore(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 10))
	for range 1000 {
		available, needed, wanted := random.IntN(200), 0, 0
		run := runplan.Run{StartedAt: start, FinishBy: new(minutes(available))}
		for range 1 + random.IntN(8) {
			full := 10 * (1 + random.IntN(4))
			least := 1 + random.IntN(full)
			run.Steps, needed, wanted = append(run.Steps, model.Step{DurationMinutes: &full, MinMinutes: &least}), needed+least, wanted+full
		}
		steps, end := run.Plan(start)
		require.Equal(t, minutes(max(needed, min(available, wanted))), end)
		for _, step := range steps {
			require.True(t, *step.MinMinutes <= *step.PlannedMinutes && *step.PlannedMinutes <= *step.DurationMinutes)
		}
	}
}
