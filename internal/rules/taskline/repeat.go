package taskline

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

// SeriesOf starts a rule at a task's dates. As in the plugin, it gives the deadlines if there is one.
func SeriesOf(text string, schedule repeat.Dates, zone *time.Location) (repeat.Series, error) {
	series, _, err := repeat.Resume(text, schedule, model.SeriesPlace{Zone: zone.String(), OnDue: optional.UnlessZero(schedule.DueOn != nil)})
	return series, err
}

var units = map[rrule.Frequency]string{rrule.DAILY: "day", rrule.WEEKLY: "week", rrule.MONTHLY: "month", rrule.YEARLY: "year"}

// Wording returns a rule in words that the plugin reads, without its time and its end, or "" if there are none.
func Wording(series repeat.Series) string {
	rule, err := rrule.StrToROption(series.Rule)
	if err != nil || strings.Contains(series.Rule, "\n") || units[rule.Freq] == "" || series.Workdays > 1 || len(rule.Bysetpos)+len(rule.Byyearday)+len(rule.Byweekno) > 0 {
		return ""
	}
	var months, days []string
	for _, month := range rule.Bymonth {
		months = append(months, time.Month(month).String())
	}
	for _, day := range rule.Bymonthday {
		days = append(days, ordinal(day))
	}
	for _, day := range rule.Byweekday {
		days = append(days, strings.TrimSpace(ordinal(day.N())+" "+time.Weekday((day.Day()+1)%7).String()))
	}
	words := "every " + units[rule.Freq]
	switch {
	case months != nil && (rule.Freq != rrule.YEARLY || rule.Interval > 1), rule.Bymonthday != nil && rule.Byweekday != nil, days != nil && rule.Freq == rrule.DAILY:
		return ""
	case months != nil:
		words = "every " + strings.Join(months, ", ")
	case rule.Interval > 1:
		words = fmt.Sprintf("every %d %ss", rule.Interval, units[rule.Freq])
	}
	if days != nil && (rule.Bymonthday != nil || rule.Byweekday[0].N() != 0) {
		days[0] = "the " + days[0]
	}
	if days != nil {
		words += " on " + strings.Join(days, ", ")
	}
	if series.WhenDone {
		words += " when done"
	}
	return words
}

// ordinal counts from the end for a negative number, and is empty for zero.
func ordinal(n int) string {
	switch {
	case n == 0:
		return ""
	case n == -1:
		return "last"
	case n < 0:
		return ordinal(-n) + " last"
	case n%10 >= 1 && n%10 <= 3 && n/10 != 1:
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	default:
		return strconv.Itoa(n) + "th"
	}
}

var ownIDs = regexp.MustCompile(`^(?:🆔|⛔|. *(?:id|dependsOn)::)`)

// Next returns the box that the plugin puts above a completed one, whose dates are some days earlier.
func Next(box string, days int) string {
	line := Read(box[:Read(box).end]).marked(" ").without(func(each Field) bool {
		return each.Name == Done || each.Name == Cancelled || each.Name == Created || each.Name == Other && ownIDs.MatchString(each.Text)
	})
	for _, name := range []Name{Start, Scheduled, Due} {
		if day := dates.Day(line.Day(name)); day != nil {
			line = line.withDay(name, *dates.FormatDay(new(day.AddDate(0, 0, days))))
		}
	}
	return line.Box
}
