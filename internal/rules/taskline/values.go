package taskline

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"beryl/gen/limit"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/tag"
)

// Values are what a line holds of a task. A day is YYYY-MM-DD, or empty.
type Values struct {
	Title    string
	Tags     []string
	Priority int
	// Scheduled is the start of a repeat that has no other date. Clock is its time as HH:MM, which only some lines have.
	Due, Scheduled, Clock string
	Repeat                string
	IsDone                bool
	DoneOn                string
}

// levels are the priorities from 0 to 3. The plugin's two low ones are 0 too.
var levels = []string{"normal", "medium", "high", "highest"}

const (
	doneMarks, cancelledMark = "xX-", "-"
	cancelledTag             = "cancelled"
)

// Values returns what the line says of its task.
func (l Line) Values() Values {
	v := Values{Title: l.Title(), IsDone: strings.Contains(doneMarks, l.Mark), Tags: tag.Union(l.words(l.outerTags))}
	if l.Mark == cancelledMark {
		v.Tags = tag.Union(v.Tags, []string{cancelledTag})
	}
	priority, _ := l.Field(Priority)
	v.Priority, v.Repeat = max(0, slices.Index(levels, priority.Value)), l.repeat()
	due, dueClock := l.moment(Due)
	if v.Scheduled, v.Clock = l.moment(l.scheduledBy()); v.Scheduled == "" && dueClock != "" {
		v.Scheduled, v.Clock = due, dueClock
	}
	if v.Due = due; v.IsDone {
		v.DoneOn = cmp.Or(l.Day(Done), l.Day(Cancelled))
	}
	return v
}

// Title is cut to a task's longest. A line that has only fields has those for a title.
func (l Line) Title() string {
	title := cmp.Or(strings.Join(l.words(l.title), " "), strings.Join(strings.Fields(l.Box[len(l.Mark)+len("[]"):]), " "), l.Box)
	if utf8.RuneCountInString(title) > limit.Title.Max {
		return string([]rune(title)[:limit.Title.Max-1]) + "…"
	}
	return title
}

// scheduledBy follows the plugin, whose repeats go by the deadline, or else the scheduled day, or else the start.
func (l Line) scheduledBy() Name {
	if _, repeats := l.Field(Repeat); repeats && l.Day(Due) == "" && l.Day(Scheduled) == "" && l.Day(Start) != "" {
		return Start
	}
	return Scheduled
}

// Day returns that of a field, if it means the same whenever it is read.
func (l Line) Day(name Name) string {
	day, _ := l.moment(name)
	return day
}

func (l Line) moment(name Name) (day, clock string) {
	field, _ := l.Field(name)
	if field.Value == "" || dates.Day(field.Value) != nil {
		return field.Value, ""
	}
	said, err := phrase.Read(field.Value, phrase.Dialect{HasDays: true}, dates.Earliest) // so that "tomorrow" is long ago
	if err != nil || said.Day == nil || said.Repeat != nil || said.Minutes > 0 || said.GuessesYear || said.Day.Unix() < 0 {
		return "", ""
	} else if said.Clock != nil {
		clock = said.Clock.On(*said.Day).Format(ClockLayout)
	}
	return *dates.FormatDay(said.Day), clock
}

// ClockLayout is that of Values.Clock.
const ClockLayout = "15:04"

// repeat is empty unless Beryl can follow the rule.
func (l Line) repeat() string {
	field, repeats := l.Field(Repeat)
	if !repeats || len(field.Value) > limit.Title.Max {
		return ""
	}
	schedule := repeat.Dates{DueOn: dates.Day(l.Day(Due)), ScheduledOn: dates.Day(l.Day(l.scheduledBy()))}
	if _, err := SeriesOf(field.Value, schedule, time.UTC); err != nil {
		return ""
	}
	return field.Value
}

// Doubts returns the fields that say nothing to Beryl, as they are written.
func (l Line) Doubts() (doubts []string) {
	for _, each := range l.Fields {
		first, _ := l.Field(each.Name)
		switch {
		case each.Name == Other, each.Name == Priority && each == first:
		case each != first, each.Name == Repeat && l.repeat() == "", each.Name != Repeat && l.Day(each.Name) == "":
			doubts = append(doubts, each.Text)
		}
	}
	return doubts
}
