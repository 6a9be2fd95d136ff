package todoist

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"beryl/gen/limit"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
	"beryl/internal/rules/dates/repeat"
)

var (
	numeric = regexp.MustCompile(`^(\d{1,2})[-/](\d{1,2})[-/](?:\d{4}|\d\d)$`)

	errUnclear   = errors.New("not understood")
	errAmbiguous = errors.New("day and month could be either way round")
)

// calendar is what the dates of a table have in common.
type calendar struct {
	// exported is the start of the day that relative dates count from.
	exported time.Time
	// monthFirst is set if other dates in the file show which way round its numbers are.
	monthFirst *bool
}

// reading is what a DATE or DEADLINE cell says.
type reading struct {
	repeat.Dates
	rule    *string
	minutes int
	// guess says what the cell has left open.
	guess string
}

func (c calendar) read(text, language string) (found reading, err error) {
	zone := c.exported.Location()
	if instant, err := dates.Instant("", text, zone); err == nil {
		return reading{Dates: repeat.Dates{ScheduledAt: &instant}}, nil
	} else if len(text) > limit.Title.Max {
		return found, errUnclear
	}
	said, err := phrase.Read(text, phrase.Dialect{Language: language, MonthFirst: c.monthFirst, HasDays: true, IsTodoist: true}, c.exported)
	switch {
	case errors.Is(err, phrase.ErrDayOrMonth):
		return found, errAmbiguous
	case err != nil || said.Deadline != nil || said.Minutes > limit.Duration.Max:
		return found, errUnclear
	case said.GuessesYear:
		found.guess = "its year is a guess"
	case said.Moment != nil:
		found.guess = "the file does not say at what time it was written"
	}
	switch found.minutes = said.Minutes; {
	case said.Repeat != nil:
		return c.series(said, found)
	case said.Clock != nil:
		found.ScheduledAt = new(dates.FromWall(said.Clock.On(optional.Or(dates.DayOf(c.exported, zone), said.Day)), zone))
	default:
		found.ScheduledOn = said.Day
	}
	return found, nil
}

// series finds a repeat's occurrence as of the export.
func (c calendar) series(said phrase.When, found reading) (_ reading, err error) {
	rule, today := *said.Repeat, dates.DayOf(c.exported, c.exported.Location())
	if found.Dates, err = repeat.Find(said, c.exported, today); err != nil {
		return found, errUnclear
	}
	if rule.Lasts.Count > 0 && said.Day != nil { // it counts from the start, which the task will not have
		rule.Until, rule.Lasts = new(rule.Lasts.LastDay(*said.Day)), phrase.Length{}
	}
	namesItsDays := rule.Interval == 1 && (rule.Unit == "day" || rule.Unit == "hour" || rule.Clauses[0].Days != nil)
	if (said.Day == nil || said.GuessesStart) && said.Clock == nil && !namesItsDays {
		found.guess = "the file does not say when it is next due"
	}
	found.rule = new(rule.String())
	return found, nil
}

// orderOf returns whether the month comes first in a table's dates, or nil if they do not show it or disagree.
func orderOf(rows []row) (monthFirst *bool) {
	const months = 12
	var firstIsDay, secondIsDay bool
	for _, each := range rows {
		for _, column := range []string{"DATE", "DEADLINE"} {
			date, _, _ := strings.Cut(each.cells[column], " ")
			if parts := numeric.FindStringSubmatch(date); parts != nil {
				first, _ := strconv.Atoi(parts[1])
				second, _ := strconv.Atoi(parts[2])
				firstIsDay, secondIsDay = firstIsDay || first > months, secondIsDay || second > months
			}
		}
	}
	if firstIsDay == secondIsDay {
		return nil
	}
	return &secondIsDay
}
