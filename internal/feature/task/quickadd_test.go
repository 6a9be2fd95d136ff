package task_test

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestQuickAddFindsAProjectOnlyForATokenThatReadsThem(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	garden, line := owner.NewProject("Kitchen garden"), apptest.Args{"line": "Dig p1 #heavy #kitchen-garden", "day": "2031-03-01"}
	added := owner.Task("tasks_quick_add", line)
	assert.Equal(t, []any{"Dig", 3, "2031-03-01", &garden, []string{"heavy"}}, []any{added.Title, added.Priority, *added.ScheduledAt, added.ProjectID, added.Tags})

	added = owner.User.Client(apptest.REST, model.ScopeReadTasks, model.ScopeWriteTasks).Task("tasks_quick_add", line)
	assert.Equal(t, []any{(*uuid.UUID)(nil), []string{"heavy", "kitchen-garden"}}, []any{added.ProjectID, added.Tags})
}
