package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestTasksThatSortAlikeKeepTheOrderOfTheirLinesAcrossPages(t *testing.T) {
	t.Parallel()
	n := withLines(t, "- [ ] a #task\n- [ ] b #task\n- [ ] due 📅 2031-01-01\n- [ ] c #task\n- [ ] d #task\n")
	var titles []string
	for cursor := new(""); cursor != nil; {
		page := apptest.Do[model.TaskList](n.Client, "tasks_list", apptest.Args{"page_id": n.id, "sort": "due", "limit": 2, "cursor": *cursor})
		for _, task := range page.Tasks {
			titles = append(titles, task.Title)
		}
		cursor = page.NextCursor
	}
	assert.Equal(t, []string{"due", "a", "b", "c", "d"}, titles)
}
