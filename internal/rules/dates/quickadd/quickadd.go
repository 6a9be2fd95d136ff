// Package quickadd reads a task from one line, such as "call the bank tomorrow 3pm #home".
//
// Dates are read from the end of the line only, so that "plan the Friday party" keeps its words.
package quickadd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/markdown"
)

// Line is what was typed.
type Line struct {
	Text string
	// Literal are stretches of it that the person has given back to the title.
	Literal []string
	// UsualDay is for a task that names none, if it is not nil.
	UsualDay *time.Time
}

var dialect = phrase.Dialect{HasDays: true, IsTyped: true}

// Read takes now in the user's zone. What it cannot read stays in the title.
func Read(line Line, now time.Time) model.QuickAddReading {
	r := reader{Line: line, now: now, words: split(line.Text, line.Literal)}
	r.takeTags()
	r.takeReminders()
	// No date takes more words than this, and it bounds the work.
	const longest = 40
	free := r.words.free()
	for first := max(0, len(free)-longest); first < len(free); first++ {
		if hasTitle := first > 0 || r.words.hasLiteral(); hasTitle && r.take(free[:first], free[first:]) {
			break
		}
	}
	if r.task.ScheduledAt == nil && r.task.DueOn == nil && !r.isNoDate {
		r.task.ScheduledAt = dates.FormatDay(r.UsualDay)
	}
	r.task.Title = strings.TrimSuffix(r.words.title().String(), ",")
	if r.task.Title == "" {
		r.task.Title, r.words = strings.TrimSpace(line.Text), nil
	}
	return model.QuickAddReading{Task: r.task, Stretches: r.words.stretches(line.Text), Unread: r.unread()}
}

type reader struct {
	Line
	now      time.Time
	words    words
	task     model.TasksCreateInput
	isNoDate bool
}

func (r *reader) takeTags() {
	for _, each := range r.words.free() {
		if tags := markdown.Scan(each.text).Tags; len(tags) == 1 && each.text == "#"+tags[0] {
			r.task.Tags, each.field = append(r.task.Tags, tags[0]), "tags"
		}
	}
}

// takeReminders takes a lead time or a time of day after a !, as Todoist does.
func (r *reader) takeReminders() {
	for _, each := range r.words.free() {
		text, isMarked := strings.CutPrefix(each.text, "!")
		for _, read := range []func(string) (string, bool){remind.Lead, remind.Clock} {
			if stored, isRead := read(text); isMarked && isRead && len(r.task.Reminders) < limit.Reminders.Max {
				r.task.Reminders, each.field = append(r.task.Reminders, stored), "reminders"
			}
		}
	}
}

var priorities = map[string]int{"p1": 3, "p2": 2, "p3": 1, "p4": 0, "!!!": 3, "!!": 2, "!": 1}

// take reads some last words, all of them or none.
func (r *reader) take(title, last words) bool {
	at := slices.IndexFunc(last, func(each *word) bool { _, is := priorities[strings.ToLower(each.text)]; return is })
	dated := last
	if at >= 0 {
		dated = slices.Delete(slices.Clone(last), at, at+1)
	}
	if len(dated) > 0 && !r.takePhrase(title.String(), dated) {
		return false
	}
	if at >= 0 {
		r.task.Priority, last[at].field = new(priorities[strings.ToLower(last[at].text)]), "priority"
	}
	return true
}

func (r *reader) takePhrase(title string, dated words) bool {
	said, err := phrase.Read(dated.String(), dialect, r.now)
	// A time of day would land on the wrong day, if that is named in the title.
	isAdrift := said.Clock != nil && said.Day == nil && phrase.Unread(title) != ""
	if err != nil || said.Minutes > limit.Duration.Max || isAdrift || phrase.LeadsIn(title, dated.String()) || phrase.Claims(title, dated.String()) {
		return false
	}
	task := r.task
	if task.ScheduledAt, err = r.schedule(said); err != nil {
		return false
	}
	task.DueOn, task.DurationMinutes = dates.FormatDay(said.Deadline), optional.UnlessZero(said.Minutes)
	if said.Repeat != nil {
		task.Repeat = new(said.Repeat.String())
	}
	r.task, r.isNoDate = task, said.IsNoDate
	dated.mark(said.Parts)
	return true
}

const wallLayout = "2006-01-02T15:04"

func (r *reader) schedule(said phrase.When) (*string, error) {
	today := dates.DayOf(r.now, r.now.Location())
	switch {
	case said.Repeat != nil:
		if said.Day == nil && r.UsualDay != nil && r.UsualDay.After(today) {
			said.Day = r.UsualDay
		}
		first, err := repeat.Find(said, r.now, time.Time{})
		if first.ScheduledAt != nil {
			return r.format(*first.ScheduledAt), err
		}
		return dates.FormatDay(first.ScheduledOn), err
	case said.Moment != nil:
		return r.format(*said.Moment), nil
	case said.Clock == nil:
		return dates.FormatDay(said.Day), nil
	}
	day := cmp.Or(said.Day, r.UsualDay)
	if day == nil && *said.Clock > phrase.ClockOf(r.now) {
		day = &today
	} else if day == nil {
		day = new(today.AddDate(0, 0, 1))
	}
	return new(said.Clock.On(*day).Format(wallLayout)), nil
}

// format adds an offset only to a time that the clocks show twice.
func (r *reader) format(instant time.Time) *string {
	zone := r.now.Location()
	if !dates.FromWall(dates.Wall(instant, zone), zone).Equal(instant) {
		return new(instant.In(zone).Format(time.RFC3339))
	}
	return new(instant.In(zone).Format(wallLayout))
}

func (r *reader) unread() *string {
	left := phrase.Unread(r.words.free().String())
	if left == "" {
		return nil
	}
	why := "Dates are read at the end of the line."
	if _, err := phrase.Read(left, dialect, r.now); err != nil {
		why = fmt.Sprintf("It %v.", err)
	} else if strings.HasSuffix(r.words.free().String(), left) {
		why = "It is not clear that it is a date, or all of one."
	}
	return new(fmt.Sprintf("“%s” stays in the title. %s", left, why))
}
