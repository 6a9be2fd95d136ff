package view

import (
	"cmp"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/optional"
)

// timeline is a day's timed tasks, placed in minutes from its first hour.
type timeline struct {
	firstHour, lastHour int
	blocks              []block
}

type block struct {
	task          uuid.UUID
	title, clock  string
	start, length int
	// lane is its column, among as many lanes as the blocks around it need.
	lane, lanes int
	clashes     bool
}

const (
	minutesInDay = 24 * 60
	// shortestBlock leaves room for a line of text.
	shortestBlock = 30
)

func minuteOf(instant time.Time) int { return instant.Hour()*60 + instant.Minute() }

func timelineOf(agenda model.Agenda) timeline {
	line := timeline{firstHour: 8, lastHour: 18}
	add := func(id uuid.UUID, title string, scheduled *string, duration *int) {
		at, err := time.Parse(time.RFC3339, text(scheduled))
		if err != nil { // all day
			return
		}
		clashes := slices.ContainsFunc(agenda.Clashes, func(clash model.Clash) bool { return slices.Contains(clash.TaskIDs, id) })
		placed := block{task: id, title: plainTitle(title), clock: at.Format(clockLayout), start: minuteOf(at), clashes: clashes}
		minutes := optional.Or(0, duration)
		if day, err := time.ParseInLocation(time.DateOnly, agenda.Date, at.Location()); err == nil && at.Before(day) { // it runs on from an earlier day
			placed.clock = "From " + at.Format("Mon "+clockLayout)
			placed.start, minutes = 0, minutes-int(day.Sub(at).Minutes())
		}
		placed.length = max(shortestBlock, min(minutes, minutesInDay-placed.start))
		line.firstHour, line.lastHour = min(line.firstHour, placed.start/60), max(line.lastHour, (placed.start+placed.length+59)/60)
		line.blocks = append(line.blocks, placed)
	}
	for _, task := range agenda.Scheduled {
		add(task.ID, task.Title, task.ScheduledAt, task.DurationMinutes)
	}
	for _, repeat := range agenda.Repeats {
		add(repeat.OpenTaskID, repeat.Title, repeat.ScheduledAt, repeat.DurationMinutes)
	}
	slices.SortStableFunc(line.blocks, func(a, b block) int { return cmp.Compare(a.start, b.start) })
	shareLanes(line.blocks)
	return line
}

// shareLanes puts each block in the first lane that is free.
func shareLanes(blocks []block) {
	var first int
	var freeFrom []int
	for i := range blocks {
		start := blocks[i].start
		if i > 0 && slices.Max(freeFrom) <= start {
			first, freeFrom = i, nil
		}
		lane := slices.IndexFunc(freeFrom, func(end int) bool { return end <= start })
		if lane < 0 {
			lane, freeFrom = len(freeFrom), append(freeFrom, 0)
		}
		blocks[i].lane, freeFrom[lane] = lane, start+blocks[i].length
		for j := first; j <= i; j++ {
			blocks[j].lanes = len(freeFrom)
		}
	}
}
