package todoist

import (
	"strconv"
	"strings"
	"time"

	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
)

// numericDay reads a date as a spreadsheet rewrites it. With dots the day comes first.
func (c *calendar) numericDay(first, separator, second, year string) (*time.Time, error) {
	layout := "2 1 2006"
	if len(year) == 2 {
		layout = "2 1 06"
	}
	read := func(day, month string) (time.Time, bool) {
		parsed, err := time.Parse(layout, day+" "+month+" "+year)
		return parsed, err == nil && dates.Day(*dates.FormatDay(&parsed)) != nil
	}
	dayFirst, mayBeDayFirst := read(first, second)
	monthFirst, mayBeMonthFirst := read(second, first)
	switch {
	case mayBeMonthFirst && (!mayBeDayFirst || separator != "." && optional.Or(false, c.monthFirst)):
		return &monthFirst, nil
	case mayBeDayFirst && (!mayBeMonthFirst || separator == "." || c.monthFirst != nil || dayFirst.Equal(monthFirst)):
		return &dayFirst, nil
	case mayBeDayFirst:
		return nil, errAmbiguous
	}
	return nil, errUnclear
}

// orderOf returns whether the month comes first in a table's dates, or nil if they do not show it or disagree.
func orderOf(rows []row) (monthFirst *bool) {
	const months = 12
	var firstIsDay, secondIsDay bool
	for _, each := range rows {
		for _, column := range []string{"DATE", "DEADLINE"} {
			date, _, _ := strings.Cut(each.cells[column], " ")
			if parts := numeric.FindStringSubmatch(date); parts != nil && parts[2] != "." {
				first, _ := strconv.Atoi(parts[1])
				second, _ := strconv.Atoi(parts[3])
				firstIsDay, secondIsDay = firstIsDay || first > months, secondIsDay || second > months
			}
		}
	}
	if firstIsDay == secondIsDay {
		return nil
	}
	return &secondIsDay
}
