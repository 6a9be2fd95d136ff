package todoist

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"beryl/gen/limit"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/quickadd"
	"beryl/internal/rules/dates/repeat"
)

var (
	clockAtEnd   = regexp.MustCompile(`(?:^|[ t]| ?@ ?| at )(\d{1,2})(?::(\d\d)(?::\d\d)? ?([ap]m)?| ?([ap]m))$`)
	numeric      = regexp.MustCompile(`^(\d{1,2})([-/.])(\d{1,2})[-/.](\d{4}|\d\d)$`)
	ordinal      = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	recurring    = regexp.MustCompile(`^(?:every|ev\b|daily|weekly|monthly|quarterly|yearly|hourly|after \d)`)
	namesItsDays = regexp.MustCompile(`^FREQ=(HOURLY|DAILY($|;[^I])|\w+;[^I].*DAY=|\w+;BY\w*DAY=)`)
	bound        = regexp.MustCompile(` (starting|from|until|ending)(?: on| from)? `)

	withYear    = []string{"2006-1-2", "2006/1/2", "2006.1.2", "Jan 2 2006", "2 Jan 2006", "January 2 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06"}
	withoutYear = []string{"Jan 2", "2 Jan", "January 2", "2 January", "2-Jan"}

	shortDays = map[string]string{
		"tod": "today", "tom": "tomorrow", "mon": "monday", "tue": "tuesday", "wed": "wednesday", "thu": "thursday", "fri": "friday", "sat": "saturday", "sun": "sunday",
	}

	errUnclear   = errors.New("not understood")
	errAmbiguous = errors.New("day and month could be either way round")
)

// calendar reads the dates of one task.
type calendar struct {
	// exported is in the task's zone. Relative dates count from it.
	exported time.Time
	// monthFirst is set if other dates in the file show which way round its numbers are.
	monthFirst *bool
	english    bool
	// guess says what a date has left open.
	guess string
}

func tidy(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))), " ")
}

// schedule reads a DATE cell.
func (c *calendar) schedule(text string) (schedule repeat.Dates, rule *string, err error) {
	if c.english && recurring.MatchString(strings.ToLower(text)) {
		return c.series(strings.ReplaceAll(strings.ToLower(text), "@", " at "))
	}
	if instant, err := dates.Instant("", text, c.exported.Location()); err == nil {
		return repeat.Dates{ScheduledAt: &instant}, nil, nil
	}
	text = tidy(text)
	clock := clockAtEnd.FindStringSubmatch(text)
	if clock == nil {
		schedule.ScheduledOn, err = c.day(text)
		return schedule, nil, err
	}
	day, err := c.day(cmp.Or(strings.TrimSuffix(strings.TrimSuffix(text, clock[0]), " at"), "today"))
	if err != nil {
		return schedule, nil, err
	}
	layout, half := "15:04", clock[3]+clock[4]
	if half != "" {
		layout = "3:04pm"
	}
	at, err := time.Parse(layout, clock[1]+":"+cmp.Or(clock[2], "00")+half)
	if err != nil {
		return schedule, nil, errUnclear
	}
	wall := day.Add(time.Duration(at.Hour())*time.Hour + time.Duration(at.Minute())*time.Minute)
	return repeat.Dates{ScheduledAt: new(dates.FromWall(wall, c.exported.Location()))}, nil, nil
}

// series turns Todoist's words for a rule into Beryl's, and finds its first occurrence.
func (c *calendar) series(text string) (repeat.Dates, *string, error) {
	parts, words := bound.Split(text, -1), bound.FindAllStringSubmatch(text, -1)
	rule, from := parts[0], c.exported
	if rest, short := strings.CutPrefix(rule, "ev"); short && !strings.HasPrefix(rest, "ery") {
		rule = "every" + rest
	} else if rest, after := strings.CutPrefix(rule, "after "); after {
		rule = "every! " + rest
	}
	for i, word := range words {
		date, clock, timed := strings.Cut(parts[i+1], " at ")
		day, err := c.day(tidy(date))
		if err != nil {
			return repeat.Dates{}, nil, err
		} else if timed {
			rule += " at " + clock
		}
		if word[1] == "until" || word[1] == "ending" {
			rule += " until " + *dates.FormatDay(day)
		} else {
			from, _ = dates.Span(*day, from.Location())
		}
	}
	series, schedule, err := repeat.Begin(rule, repeat.Dates{}, from.Location(), from)
	if err == nil && from.Before(c.exported) { // it began long ago, so this is its occurrence as of the export
		series.WhenDone = false
		for more := true; more && err == nil && series.Slot.Before(dates.DayOf(c.exported, from.Location())); {
			series, schedule, more, err = series.Next(schedule, c.exported.AddDate(0, 0, -1))
		}
	}
	if err != nil || len(rule) > limit.Title.Max {
		return repeat.Dates{}, nil, errUnclear
	}
	if from.Equal(c.exported) && !namesItsDays.MatchString(series.Rule) {
		c.guess = "the file does not say when it is next due"
	}
	return schedule, new(strings.Join(strings.Fields(rule), " ")), nil
}

// day reads a tidy date. Digits mean the same in every language.
func (c *calendar) day(text string) (*time.Time, error) {
	text, today := ordinal.ReplaceAllString(text, "$1"), dates.DayOf(c.exported, c.exported.Location())
	if parts := numeric.FindStringSubmatch(text); parts != nil {
		return c.numericDay(parts[1], parts[2], parts[3], parts[4])
	}
	if !c.english && strings.ContainsFunc(text, unicode.IsLetter) {
		return nil, errUnclear
	}
	for _, layout := range withYear {
		if day, err := time.Parse(layout, text); err == nil && dates.Day(*dates.FormatDay(&day)) != nil {
			return &day, nil
		}
	}
	for _, layout := range withoutYear {
		for year := today.Year() - 1; year <= today.Year()+1; year++ {
			// A day in the last three months is more likely overdue than a year away.
			if day, err := time.Parse(layout+" 2006", fmt.Sprint(text, " ", year)); err == nil && day.After(today.AddDate(0, -3, 0)) {
				c.guess = "its year is a guess"
				return &day, nil
			}
		}
	}
	if text = cmp.Or(shortDays[text], text); text == "yesterday" {
		return new(today.AddDate(0, 0, -1)), nil
	} else if day := quickadd.Day(text, today); day != nil {
		return day, nil
	}
	return nil, errUnclear
}
