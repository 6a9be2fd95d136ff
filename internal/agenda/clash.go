package agenda

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/edit"
)

const mostClashes = 200

// clashes pairs the tasks that overlap, given in order of time. One with no duration counts as a
// minute, and a subtask is part of its parent's time.
func clashes(scheduled []model.Task, zone *time.Location) []model.Clash {
	found := []model.Clash{}
	for i, first := range scheduled {
		_, firstEnd, timed := spanOf(first)
		for _, second := range scheduled[i+1:] {
			start, end, alsoTimed := spanOf(second)
			if !timed || !alsoTimed || !start.Before(firstEnd) || len(found) == mostClashes {
				break
			}
			if !holds(first, second.ID) && !holds(second, first.ID) {
				found = append(found, model.Clash{
					TaskIDs: []uuid.UUID{first.ID, second.ID}, Titles: []string{first.Title, second.Title},
					From: start.In(zone), To: slices.MinFunc([]time.Time{firstEnd, end}, time.Time.Compare).In(zone),
				})
			}
		}
	}
	return found
}

func spanOf(task model.Task) (start, end time.Time, timed bool) {
	start, err := time.Parse(time.RFC3339Nano, *task.ScheduledAt)
	return start, start.Add(time.Duration(max(1, edit.Value(0, task.DurationMinutes))) * time.Minute), err == nil
}

func holds(task model.Task, id uuid.UUID) bool {
	return slices.ContainsFunc(task.Subtasks, func(subtask model.Task) bool { return subtask.ID == id || holds(subtask, id) })
}
