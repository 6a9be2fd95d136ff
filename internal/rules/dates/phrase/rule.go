package phrase

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// Rule is a repeat.
type Rule struct {
	// Unit is hour, day, workday, week, month or year.
	Unit     string
	Interval int
	// Clauses each give occurrences. There is at least one, which may pick nothing.
	Clauses []Clause
	// Until is its last day. Count and Lasts are other ways to end it, from its first occurrence.
	Until    *time.Time
	Count    int
	Lasts    Length
	WhenDone bool
}

// Clause is each of its times on each of its days in each of its months.
type Clause struct {
	Months []int
	Days   []Days
	Times  []Clock
}

// Days is a day of the week, counted from Monday as 0. With Nth it is that one in the month, among those of Weekdays if there are any.
type Days struct {
	Nth      int
	Weekdays []int
}

func (d Days) isInMonth() bool { return d.Nth != 0 }

var workdays = []int{0, 1, 2, 3, 4}

// Length is so many days, weeks, months or the like.
type Length struct {
	Count int
	Unit  string
}

// LastDay returns the last day of a stretch of this length.
func (l Length) LastDay(first time.Time) time.Time {
	return shift(first, l.Unit, l.Count).AddDate(0, 0, -1)
}

var (
	frequencies = map[string]rrule.Frequency{
		"hour": rrule.HOURLY, "day": rrule.DAILY, "workday": rrule.WEEKLY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY,
	}
	rruleWeek = []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}
)

// Options returns RRULEs that together have the rule's occurrences, with no end. For workdays they have every one, whatever the interval.
func (r Rule) Options() (all []rrule.ROption) {
	base := rrule.ROption{Freq: frequencies[r.Unit], Count: r.Count}
	if r.Interval > 1 && r.Unit != "workday" {
		base.Interval = r.Interval
	}
	for _, clause := range r.Clauses {
		if base.Bymonth = clause.Months; r.Unit == "workday" {
			clause.Days = plainDays(workdays)
		}
		for _, option := range withDays(base, clause.Days) {
			for _, timed := range withTimes(option, clause.Times) {
				all = joined(all, timed)
			}
		}
	}
	return all
}

// withDays gives an option for each way of picking days, since an RRULE takes only what all its parts pick.
func withDays(base rrule.ROption, picked []Days) []rrule.ROption {
	ways := map[string]rrule.ROption{}
	for _, days := range picked {
		way := fmt.Sprint(min(len(days.Weekdays), 2))
		if len(days.Weekdays) > 1 {
			way += fmt.Sprint(days.Weekdays)
		}
		option, isBegun := ways[way]
		if !isBegun {
			option = base
		}
		switch len(days.Weekdays) {
		case 0:
			option.Bymonthday = append(option.Bymonthday, days.Nth)
		case 1:
			option.Byweekday = append(option.Byweekday, rruleWeek[days.Weekdays[0]].Nth(days.Nth))
		default:
			option.Byweekday, option.Bysetpos = nil, append(option.Bysetpos, days.Nth)
			for _, weekday := range days.Weekdays {
				option.Byweekday = append(option.Byweekday, rruleWeek[weekday])
			}
			if option.Freq == rrule.YEARLY && len(option.Bymonth) > 1 { // a place is counted in its month
				option.Freq, option.Interval = rrule.MONTHLY, 0
			}
		}
		ways[way] = option
	}
	var options []rrule.ROption
	for _, way := range slices.Sorted(maps.Keys(ways)) {
		options = append(options, ways[way])
	}
	if options == nil {
		return []rrule.ROption{base}
	}
	return options
}

// withTimes gives an option for each minute of the hour, or for each time if BYSETPOS would count them.
func withTimes(base rrule.ROption, times []Clock) (options []rrule.ROption) {
	for _, at := range slices.Compact(slices.Sorted(slices.Values(times))) {
		same := slices.IndexFunc(options, func(option rrule.ROption) bool { return option.Byminute[0] == int(at%hour) })
		if same < 0 || base.Bysetpos != nil {
			same, options = len(options), append(options, base)
		}
		options[same].Byhour, options[same].Byminute = append(options[same].Byhour, int(at/hour)), []int{int(at % hour)}
	}
	if options == nil {
		return []rrule.ROption{base}
	}
	return options
}

// joined adds an option, as more months of an earlier one if that is all in which they differ.
func joined(options []rrule.ROption, next rrule.ROption) []rrule.ROption {
	for i, earlier := range options {
		alike := next
		if alike.Bymonth = earlier.Bymonth; next.Bymonth != nil && next.Bysetpos == nil && alike.RRuleString() == earlier.RRuleString() {
			options[i].Bymonth = slices.Concat(earlier.Bymonth, next.Bymonth)
			return options
		}
	}
	return append(options, next)
}

// String writes the rule in English that reads back the same on any day, and in any dialect but Todoist's.
func (r Rule) String() string {
	words := []string{"every"}
	implied := r.impliedUnit() == r.Unit && r.Interval == 1
	if r.Interval > 1 {
		words = append(words, fmt.Sprint(r.Interval), r.Unit+"s")
	} else if !implied {
		words = append(words, r.Unit)
	}
	if !implied && r.Clauses[0].Days != nil {
		words = append(words, "on")
	}
	var clauses []string
	for _, clause := range r.Clauses {
		clauses = append(clauses, clause.describe(implied))
	}
	words = append(words, strings.Join(clauses, ", "))
	if r.Until != nil {
		words = append(words, "until", r.Until.Format(time.DateOnly))
	}
	if r.Lasts.Count > 0 {
		words = append(words, "for", fmt.Sprint(r.Lasts.Count), r.Lasts.Unit+strings.Repeat("s", min(1, r.Lasts.Count-1)))
	}
	if r.Count > 0 {
		words = append(words, "for", fmt.Sprint(r.Count), "times")
	}
	if r.WhenDone {
		words = append(words, "when done")
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (c Clause) describe(followsEvery bool) string {
	// In "3rd, 2nd friday" both would be Fridays.
	days := list(slices.SortedStableFunc(slices.Values(c.Days), func(a, b Days) int { return min(len(b.Weekdays), 1) - min(len(a.Weekdays), 1) }), Days.describe)
	if days == list(plainDays(workdays), Days.describe) {
		days = "weekday"
	}
	months, times := list(c.Months, func(month int) string { return months[month-1] }), list(c.Times, Clock.String)
	switch {
	case months == "", days == "" && followsEvery:
	case days != "" && c.Days[0].isInMonth():
		months = "of " + months
	default:
		months = "in " + months
	}
	if times != "" {
		times = "at " + times
	}
	return strings.TrimSpace(days + " " + months + " " + times)
}

func (d Days) describe() string {
	var what string
	switch {
	case len(d.Weekdays) == 1:
		what = weekdays[d.Weekdays[0]]
	case slices.Equal(d.Weekdays, workdays):
		what = "workday"
	case d.Weekdays != nil:
		what = weekdays[d.Weekdays[0]] + "-" + weekdays[d.Weekdays[len(d.Weekdays)-1]]
	case d.Nth < 0:
		what = "day"
	}
	n := max(d.Nth, -d.Nth)
	place := fmt.Sprint(n, cmp.Or(map[int]string{1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}[n], "th"))
	switch {
	case d.Nth == 0:
		place = ""
	case d.Nth == -1:
		place = "last"
	case d.Nth < 0:
		place += " last"
	}
	return strings.TrimSpace(place + " " + what)
}

func list[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, ", ")
}
