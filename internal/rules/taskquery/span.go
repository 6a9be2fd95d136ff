package taskquery

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
)

var (
	relative = regexp.MustCompile(`^(last|this|next) (week|month|quarter|year)$`)
	numbered = regexp.MustCompile(`^(\d{4})(?:-([wq]?)(\d\d?))?$`)
	counted  = regexp.MustCompile(`^(?:in )?(\w{1,6}) (day|week|month|year)s?( ago)?$`)
	year     = regexp.MustCompile(`\d{4}`)
	months   = map[string]int{"month": 1, "quarter": 3, "year": 12}
)

// span returns the first and the last of the days that some words mean. Weeks start on Monday.
func (q *Query) span(words string) (first, last time.Time, isUnderstood bool) {
	if found := relative.FindStringSubmatch(words); found != nil {
		first, last = around(q.today, found[2], slices.Index([]string{"last", "this", "next"}, found[1])-1)
		return first, last, true
	}
	if found := numbered.FindStringSubmatch(words); found != nil {
		year, _ := strconv.Atoi(found[1])
		n, _ := strconv.Atoi(cmp.Or(found[3], "1"))
		unit := map[string]string{"w": "week", "q": "quarter", "": "month"}[found[2]]
		if found[3] == "" {
			unit = "year"
		}
		first, last = around(time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC), unit, n-1) // that day is always in week 1
		return first, last, n >= 1 && first.Year() <= year
	}
	if one, other, _ := strings.Cut(words, " "); dates.Day(one) != nil && dates.Day(other) != nil {
		return *dates.Day(min(one, other)), *dates.Day(max(one, other)), true
	}
	first, isUnderstood = q.day(words)
	return first, first, isUnderstood
}

// around returns the week, month, quarter or year that comes so many after a day's.
func around(day time.Time, unit string, later int) (first, last time.Time) {
	if unit == "week" {
		first = day.AddDate(0, 0, 7*later-(int(day.Weekday())+6)%7)
		return first, first.AddDate(0, 0, 6)
	}
	size := months[unit]
	first = time.Date(day.Year(), time.Month((int(day.Month())-1)/size*size+1+later*size), 1, 0, 0, 0, 0, time.UTC)
	return first, first.AddDate(0, size, -1)
}

// day takes only words on which Beryl and the plugin agree. They differ on a weekday, and on a date without a year.
func (q *Query) day(words string) (time.Time, bool) {
	if words == "yesterday" {
		words = "1 day ago"
	}
	if found := counted.FindStringSubmatch(words); found != nil {
		n, err := strconv.Atoi(found[1])
		if err != nil {
			n = slices.Index(strings.Fields("zero one two three four five six seven eight nine ten eleven twelve"), found[1])
		}
		isNumber := n >= 0
		if found[3] != "" {
			n = -n
		}
		return q.today.AddDate(0, n*months[found[2]], n*map[string]int{"day": 1, "week": 7}[found[2]]), isNumber
	}
	said, err := phrase.Read(words, phrase.Dialect{HasDays: true}, q.today)
	if err != nil || said.Day == nil || said.Repeat != nil || words != "today" && words != "tomorrow" && !year.MatchString(words) {
		return q.today, false
	}
	return *said.Day, true
}
