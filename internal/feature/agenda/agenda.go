// Package agenda shows one day across the families.
package agenda

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/feature/note"
	"beryl/internal/feature/routine"
	"beryl/internal/feature/task"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
)

// mostTasks bounds each list of tasks. A model gets fewer of the overdue, which pile up.
const mostTasks, mostOverdueForModel = 200, 20

// Get returns what the caller's token can read of a day.
func Get(ctx context.Context, call *op.Call, in model.AgendaInput) (model.Agenda, error) {
	now, zone := time.Now().Truncate(time.Second), call.Caller.Zone
	day := dates.DayOf(now, zone)
	if in.Date != nil {
		day = *dates.Day(*in.Date)
	}
	b := builder{call: call, day: day, Agenda: model.Agenda{
		Now: call.Local(now), Timezone: zone.String(), Date: *dates.FormatDay(&day), Weekday: day.Weekday().String(),
		Overdue: []model.Task{}, Due: []model.Task{}, Scheduled: []model.Task{}, Repeats: []model.Occurrence{},
		Clashes: []model.Clash{}, Runs: []model.Run{},
	}}
	for _, part := range []struct {
		kind model.Kind
		add  func(context.Context) error
	}{{model.KindTask, b.addTasks}, {model.KindNote, b.addDailyNote}, {model.KindRoutine, b.addRuns}} {
		if !call.Caller.Reads(part.kind) {
			b.notices = append(b.notices, fmt.Sprintf("This token cannot read %ss, so none is shown.", part.kind))
		} else if err := part.add(ctx); err != nil {
			return b.Agenda, err
		}
	}
	if b.notices != nil {
		b.Notice = new(strings.Join(b.notices, " "))
	}
	return b.Agenda, nil
}

type builder struct {
	model.Agenda
	call    *op.Call
	day     time.Time
	notices []string
}

func (b *builder) most(part string) int {
	if part == "overdue" && b.call.Caller.Brief {
		return mostOverdueForModel
	}
	return mostTasks
}

func (b *builder) addTasks(ctx context.Context) error {
	start, end := dates.Span(b.day, b.call.Caller.Zone)
	rows, err := b.call.DB.ListAgendaTasks(ctx, db.ListAgendaTasksParams{Day: b.day, DayStart: start, DayEnd: end, Most: mostTasks})
	if err != nil {
		return err
	}
	rows = slices.DeleteFunc(rows, func(row db.ListAgendaTasksRow) bool { return row.Place > b.most(row.Part) })
	tasks := make([]db.Task, len(rows))
	for i, row := range rows {
		tasks[i] = row.Task
	}
	presented, err := task.Present(ctx, b.call, tasks)
	if err != nil {
		return err
	}
	lists := map[string]*[]model.Task{"overdue": &b.Overdue, "due": &b.Due, "scheduled": &b.Scheduled}
	for i, row := range rows {
		list := lists[row.Part]
		if *list = append(*list, presented[i]); row.Place == b.most(row.Part) && row.Total > row.Place {
			b.notices = append(b.notices, fmt.Sprintf("%s shows %d of %d tasks; tasks_list has the %d more.", row.Part, row.Place, row.Total, row.Total-row.Place))
		}
	}
	var total int
	if b.Repeats, total, err = task.Occurrences(ctx, b.call, b.day, mostTasks); total > mostTasks {
		b.notices = append(b.notices, fmt.Sprintf("repeats shows %d of %d.", mostTasks, total))
	}
	b.Clashes = clashes(b.Scheduled, b.Repeats, b.call.Caller.Zone)
	return err
}

func (b *builder) addDailyNote(ctx context.Context) error {
	id, err := note.FindDaily(ctx, b.call, b.day)
	if err != nil || id == uuid.Nil {
		return err
	}
	daily, err := b.call.DB.GetNote(ctx, id)
	b.call.Shows(model.KindNote, daily.ID, daily.Version, daily.Body)
	b.DailyNote = &model.DailyNote{ID: daily.ID, Title: daily.Title, Body: daily.Body, Version: daily.Version}
	return err
}

func (b *builder) addRuns(ctx context.Context) (err error) {
	b.Runs, err = routine.Running(ctx, b.call, nil)
	return err
}
