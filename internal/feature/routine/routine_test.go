package routine_test

import (
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

var steps = []model.Step{{Title: "Stretch", DurationMinutes: new(5)}, {Title: "Tea"}}

func TestStartingAgainAnswersTheRunThatIsGoing(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Start(t).NewUser("Asia/Tokyo").Client(via)
		routine := apptest.Do[model.Routine](client, "routines_create", args{"title": "Morning", "steps": steps})
		assert.Nil(t, routine.RunningRunID)

		run := apptest.Do[model.Run](client, "routines_start", args{"id": routine.ID, "finish_by": "2027-03-01T08:00"})
		assert.Equal(t, []any{"Stretch", new(5), "Tea"}, []any{run.Steps[0].Title, run.Steps[0].DurationMinutes, run.Steps[1].Title})
		assert.Equal(t, "2027-03-01T08:00:00+09:00", run.FinishBy.Format(time.RFC3339))

		changed := apptest.Do[model.Routine](client, "routines_update", args{"id": routine.ID, "steps": steps[:1]})
		assert.Equal(t, []any{"Morning", steps[:1], &run.ID, 2}, []any{changed.Title, changed.Steps, changed.RunningRunID, changed.Version})
		again := apptest.Do[model.Run](client, "routines_start", args{"id": routine.ID, "finish_by": "2027-03-01T09:00"})
		assert.Contains(t, *again.Notice, "keeps its finish_by")
		again.Notice = run.Notice
		assert.Equal(t, run, again)
		assert.Equal(t, &run, changed.Run)
		changed.Run = nil
		assert.Equal(t, []model.Routine{changed}, apptest.Do[model.RoutineList](client, "routines_list", nil).Routines)
	})
}

func TestConcurrentStartsGiveOneRun(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	routine := apptest.Do[model.Routine](client, "routines_create", args{"title": "r"})
	runs := make([]model.Run, 8)
	var starts sync.WaitGroup
	for i := range runs {
		starts.Go(func() { runs[i] = apptest.Do[model.Run](client, "routines_start", args{"id": routine.ID}) })
	}
	starts.Wait()
	for _, run := range runs {
		assert.Equal(t, runs[0], run)
	}
}

func TestARoutineMovesBetweenProjects(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	colleague, project := client.User.Colleague(model.RoleEditor).Client(apptest.MCP), client.NewProject("p")
	routine := apptest.Do[model.Routine](client, "routines_create", args{"title": "r", "steps": steps})
	apptest.Do[model.Routine](client, "routines_create", args{"title": "newer"})
	found := func() int { return apptest.Do[model.SearchResults](colleague, "search", args{"query": "tea"}).Count }
	require.Equal(t, 1, found())

	apptest.Do[model.Routine](client, "routines_update", args{"id": routine.ID, "project_id": project})
	assert.Zero(t, found())
	assert.Equal(t, 1, apptest.Do[model.RoutineList](client, "routines_list", args{"project_id": project}).Count)

	cleared := apptest.Do[model.Routine](client, "routines_update", args{"id": routine.ID, "clear": []string{"project_id", "steps"}})
	first := apptest.Do[model.RoutineList](colleague, "routines_list", args{"limit": 1})
	assert.Equal(t, []model.Routine{cleared}, apptest.Do[model.RoutineList](colleague, "routines_list", args{"cursor": *first.NextCursor}).Routines)
	assert.Empty(t, cleared.Steps)
}
