// Package quickadd reads a task from one line, such as "call the bank tomorrow 3pm #home".
package quickadd

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/gen/model"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/markdown"
)

const (
	weekdays = `(?:mon|tues|wednes|thurs|fri|satur|sun)day`
	months   = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	ordinal  = `\d{1,2}(?:st|nd|rd|th)?`
)

// Details are read from the end of the line only, so that "plan the Friday party" keeps its words.
var (
	dayAtEnd = regexp.MustCompile(`(?i)\s(?:(due|by) )?(?:on )?(today|tonight|tomorrow|next week|in \d{1,3} (?:day|week)s?|(?:next )?` + weekdays +
		`|\d{4}-\d\d-\d\d|` + months + ` ` + ordinal + `|` + ordinal + ` ` + months + `)$`)
	timeAtEnd     = regexp.MustCompile(`(?i)\s(?:at )?(?:(1[0-2]|0?[1-9])(?::([0-5]\d))? ?([ap])m|([01]?\d|2[0-3]):([0-5]\d))$`)
	durationAtEnd = regexp.MustCompile(`(?i)\s(?:for )?(\d{1,3}) ?(min|mins|minutes|m|h|hours?)$`)
	mayBeMetres   = regexp.MustCompile(`^\s\d+ ?m$`)
	priorityAtEnd = regexp.MustCompile(`(?i)\s(p[123]|!{1,3})$`)
	every         = regexp.MustCompile(`(?i)\severy!? `)
	digits        = regexp.MustCompile(`\d+`)
)

// Parse takes now in the user's zone. What it cannot read stays in the title. A task with no
// dates of its own goes on the usual day, unless that is nil.
func Parse(line string, now time.Time, usual *time.Time) (task model.TasksCreateInput) {
	words := slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		tags := markdown.Scan(word).Tags
		isTag := len(tags) == 1 && word == "#"+tags[0]
		if isTag {
			task.Tags = append(task.Tags, tags[0])
		}
		return isTag
	})
	p := parser{rest: strings.Join(words, " "), now: now, task: &task}
	for before := ""; before != p.rest; p.takeOne() {
		before = p.rest
	}
	if p.day == nil && (p.clock != "" || task.Repeat == nil && task.DueOn == nil) {
		p.day = usual
	}
	if p.day == nil && p.clock != "" {
		p.day = new(dates.DayOf(now, now.Location()))
		if p.clock <= now.Format("T15:04") {
			p.day = new(p.day.AddDate(0, 0, 1))
		}
	}
	if p.day != nil {
		task.ScheduledAt = new(*dates.FormatDay(p.day) + p.clock)
	}
	task.Title = cmp.Or(p.rest, strings.TrimSpace(line))
	return task
}

type parser struct {
	rest  string
	now   time.Time
	task  *model.TasksCreateInput
	day   *time.Time
	clock string
}

func (p *parser) takeOne() {
	var found []string
	matches := func(pattern *regexp.Regexp) bool {
		found = pattern.FindStringSubmatch(p.rest)
		return found != nil
	}
	switch {
	case p.task.Repeat == nil && p.takeRepeat():
		return
	case p.task.Priority == nil && matches(priorityAtEnd):
		p.task.Priority = new(cmp.Or(map[string]int{"p1": 3, "p2": 2, "p3": 1}[strings.ToLower(found[1])], len(found[1])))
	case p.task.DurationMinutes == nil && matches(durationAtEnd) && !mayBeMetres.MatchString(found[0]):
		p.task.DurationMinutes = new(number(found[1]))
		if strings.EqualFold(found[2][:1], "h") {
			*p.task.DurationMinutes *= 60
		}
	case p.clock == "" && matches(timeAtEnd):
		p.clock = clockOf(found[1:])
	case matches(dayAtEnd) && p.takeDay(found[1] != "", strings.ToLower(found[2])):
	default:
		return
	}
	p.rest = strings.TrimSuffix(p.rest, found[0])
}

// clockOf takes the groups of timeAtEnd: an hour, minutes and a or p, or else an hour of 24 and minutes.
func clockOf(groups []string) string {
	hour, minute := number(groups[3]), number(groups[4])
	if half := groups[2]; half != "" {
		hour, minute = number(groups[0])%12, number(groups[1])
		if strings.EqualFold(half, "p") {
			hour += 12
		}
	}
	return fmt.Sprintf("T%02d:%02d", hour, minute)
}

func (p *parser) takeRepeat() bool {
	at := every.FindStringIndex(p.rest)
	if at == nil {
		return false
	}
	rule := strings.TrimSpace(p.rest[at[0]:])
	if _, _, err := repeat.Begin(rule, repeat.Dates{}, p.now.Location(), p.now); err != nil {
		return false
	}
	p.rest, p.task.Repeat = p.rest[:at[0]], &rule
	return true
}

func (p *parser) takeDay(isDeadline bool, text string) bool {
	switch day := dayNamed(text, dates.DayOf(p.now, p.now.Location())); {
	case day != nil && isDeadline && p.task.DueOn == nil:
		p.task.DueOn = dates.FormatDay(day)
	case day != nil && !isDeadline && p.day == nil:
		p.day = day
	default:
		return false
	}
	return true
}

// Day reads a text that is only a day, such as "tomorrow" or "in 3 days". It is nil for any other.
func Day(text string, today time.Time) *time.Time {
	if found := dayAtEnd.FindStringSubmatch(" " + text); found != nil && found[2] == text {
		return dayNamed(strings.ToLower(text), today)
	}
	return nil
}

// dayNamed returns the first day that fits from today on. A weekday is never today.
func dayNamed(text string, today time.Time) *time.Time {
	count := number(digits.FindString(text))
	switch {
	case dates.Day(text) != nil:
		return dates.Day(text)
	case text == "today", text == "tonight":
		return &today
	case text == "tomorrow":
		return new(today.AddDate(0, 0, 1))
	case strings.HasPrefix(text, "in ") && strings.Contains(text, "week"):
		return new(today.AddDate(0, 0, 7*count))
	case strings.HasPrefix(text, "in "):
		return new(today.AddDate(0, 0, count))
	case text == "next week":
		text = "monday"
	}
	for ahead := range 366 {
		day := today.AddDate(0, 0, ahead)
		if ahead > 0 && strings.HasSuffix(text, strings.ToLower(day.Weekday().String())) ||
			day.Day() == count && strings.Contains(text, strings.ToLower(day.Month().String()[:3])) {
			return &day
		}
	}
	return nil
}

func number(text string) int {
	value, _ := strconv.Atoi(text) // zero for a part that is not there
	return value
}
