package agenda

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
)

const mostClashes = 200

// slot is the time that a task takes. One with no duration counts as a minute.
type slot struct {
	model.Task
	start, end time.Time
}

// clashes pairs the tasks and repeats that overlap. A subtask is part of its parent's time.
func clashes(scheduled []model.Task, repeats []model.Occurrence, zone *time.Location) []model.Clash {
	var slots []slot
	add := func(task model.Task) {
		if start, err := time.Parse(time.RFC3339Nano, optional.Or("", task.ScheduledAt)); err == nil {
			slots = append(slots, slot{task, start, start.Add(time.Duration(max(1, optional.Or(0, task.DurationMinutes))) * time.Minute)})
		}
	}
	for _, task := range scheduled {
		add(task)
	}
	for _, repeat := range repeats {
		add(model.Task{ID: repeat.OpenTaskID, Title: repeat.Title, ScheduledAt: repeat.ScheduledAt, DurationMinutes: repeat.DurationMinutes})
	}
	slices.SortStableFunc(slots, func(a, b slot) int { return a.start.Compare(b.start) })

	found := []model.Clash{}
	for i, first := range slots {
		for _, second := range slots[i+1:] {
			if !second.start.Before(first.end) || len(found) == mostClashes {
				break
			} else if !holds(first.Task, second.ID) && !holds(second.Task, first.ID) {
				found = append(found, model.Clash{
					TaskIDs: []uuid.UUID{first.ID, second.ID}, Titles: []string{first.Title, second.Title},
					From: second.start.In(zone), To: slices.MinFunc([]time.Time{first.end, second.end}, time.Time.Compare).In(zone),
				})
			}
		}
	}
	return found
}

func holds(task model.Task, id uuid.UUID) bool {
	return slices.ContainsFunc(task.Subtasks, func(subtask model.Task) bool { return subtask.ID == id || holds(subtask, id) })
}
