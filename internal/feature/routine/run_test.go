package routine_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func newRoutine(client *apptest.Client) uuid.UUID {
	return apptest.Do[model.Routine](client, "routines_create", args{"title": "Morning", "steps": []args{
		{"title": "a", "duration_minutes": 20, "min_minutes": 10}, {"title": "b", "duration_minutes": 10, "optional": true}, {"title": "c", "duration_minutes": 10, "min_minutes": 10},
	}}).ID
}

func statuses(run model.Run) (all []model.StepStatus) {
	for _, step := range run.Steps {
		all = append(all, step.Status)
	}
	return all
}

func TestARunIsAdvancedToItsEnd(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		routine := newRoutine(client)
		advance := func(sent args) model.Run { return apptest.Do[model.Run](client, "routines_advance", sent) }
		client.Refuses(model.ErrorCodeNotRunning, "", "routines_advance", args{"id": routine})

		run := apptest.Do[model.Run](client, "routines_start", args{"id": routine})
		assert.Equal(t, new(2), advance(args{"id": routine, "step": 1}).CurrentStep)
		client.Refuses(model.ErrorCodeVersionConflict, "step", "routines_advance", args{"id": routine, "step": 1})
		advance(args{"id": run.ID, "action": "skip"})
		ended := advance(args{"id": routine})
		assert.Equal(t, model.RunStatusCompleted, ended.Status)
		assert.Equal(t, []model.StepStatus{"done", "skipped", "done"}, statuses(ended))
		assert.Nil(t, apptest.Do[model.Routine](client, "routines_get", args{"id": routine}).RunningRunID)

		assert.NotEqual(t, run.ID, apptest.Do[model.Run](client, "routines_start", args{"id": routine}).ID)
		client.Refuses(model.ErrorCodeNotRunning, "", "routines_advance", args{"id": run.ID})
		assert.Equal(t, model.RunStatusStopped, advance(args{"id": routine, "action": "stop"}).Status)
	})
}

func TestARunSaysWhenItCannotFit(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	run := apptest.Do[model.Run](client, "routines_start", args{"id": newRoutine(client), "finish_by": time.Now().Add(5 * time.Minute)})
	assert.Equal(t, []model.StepStatus{"current", "dropped", "pending"}, statuses(run))
	assert.False(t, run.Fits)
	assert.Contains(t, *run.Notice, "cannot fit")
	assert.Equal(t, 10*time.Minute, run.Steps[2].StartsAt.Sub(run.StartedAt.Truncate(time.Minute)))
	assert.Equal(t, run.StartedAt, *run.Steps[0].StartsAt, "a timer counts from the very second")
}

func TestAForgottenRunEndsByItself(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	routine := args{"id": newRoutine(client)}
	forgotten := apptest.Do[model.Run](client, "routines_start", routine)
	waits := apptest.Query[time.Duration](t, `SELECT expires_at - started_at FROM runs WHERE id = $1`, forgotten.ID)
	assert.Equal(t, 6*time.Hour+40*time.Minute, waits)
	apptest.Query[bool](t, `UPDATE runs SET expires_at = expires_at - interval '1 day' WHERE id = $1 RETURNING true`, forgotten.ID)

	assert.Nil(t, apptest.Do[model.Routine](client, "routines_get", routine).RunningRunID)
	assert.Empty(t, apptest.Do[model.Agenda](client, "agenda", nil).Runs)
	assert.NotEqual(t, forgotten.ID, apptest.Do[model.Run](client, "routines_start", routine).ID)
}
