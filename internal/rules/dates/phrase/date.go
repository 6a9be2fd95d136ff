package phrase

import (
	"strconv"
	"strings"
	"time"

	"beryl/internal/base/optional"
)

// chooser picks a day in the month that starts on a day, if that has one.
type chooser func(first time.Time) (time.Time, bool)

// nthDay counts from the end for a number below zero.
func nthDay(n int) chooser {
	return nthOf(n, []int{0, 1, 2, 3, 4, 5, 6})
}

// nthOf counts only some days of the week.
func nthOf(n int, counted []int) chooser {
	return func(first time.Time) (time.Time, bool) {
		var days []time.Time
		for day := first; day.Month() == first.Month(); day = day.AddDate(0, 0, 1) {
			for _, weekday := range counted {
				if weekday == weekdayOf(day) {
					days = append(days, day)
				}
			}
		}
		switch {
		case n == 0 || max(n, -n) > len(days):
			return first, false
		case n < 0:
			return days[len(days)+n], true
		default:
			return days[n-1], true
		}
	}
}

// inMonth reads "month", "next month" or a month's name and perhaps a year, and chooses a day in it.
func (p *parser) inMonth(choose chooser) (time.Time, bool) {
	if month, isNamed := p.takeOneOf(months); isNamed {
		return p.inYear(month+1, p.year(), choose)
	}
	first := startOfMonth(p.today)
	switch {
	case p.takeAll("next", "month"):
		first = first.AddDate(0, 1, 0)
	case p.take("month"):
		if found, exists := choose(first); !exists || found.Before(p.floor) {
			first = first.AddDate(0, 1, 0)
		}
	case !p.takeAll("this", "month"):
		return first, false
	}
	found, exists := choose(first)
	return found, exists || p.fail(errNoSuchDay)
}

// year reads one if it comes next, and otherwise returns 0.
func (p *parser) year() (year int) {
	p.try(func() bool {
		p.take(",", "of")
		written, is := p.takeKind(number)
		if is && len(written.word) == 4 && written.value >= 1000 {
			year = written.value
		}
		return year > 0
	})
	return year
}

// inYear chooses a day in a month. With no year it is the first to come.
func (p *parser) inYear(month, year int, choose chooser) (time.Time, bool) {
	const longestWait, longestOverdue = 8, 3 // years for 29 February, and months
	floor, last := p.floor, year
	if p.looksBack && floor.Equal(p.today) {
		floor = floor.AddDate(0, -longestOverdue, 1)
	}
	if year == 0 {
		year, last, p.when.GuessesYear = floor.Year(), floor.Year()+longestWait, true
	} else {
		floor = time.Time{}
	}
	for ; year <= last; year++ {
		if found, exists := choose(time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)); exists && !found.Before(floor) {
			return found, true
		}
	}
	return p.today, p.fail(errNoSuchDay)
}

// place reads "3rd", "last" or "2nd last".
func (p *parser) place() (int, bool) {
	nth, is := p.takeKind(ordinal)
	if next := p.peek(0); is && nth.value > 0 && next.kind == ordinal && next.value < 0 {
		p.at++
		return -nth.value, true
	}
	return nth.value, is && nth.value != 0
}

// nthInMonth reads "3rd friday jan" and "last day of the month".
func (p *parser) nthInMonth() (time.Time, bool) {
	nth, is := p.place()
	choose := nthDay(nth)
	if weekday, isWeekday := p.takeOneOf(weekdays); isWeekday {
		choose = nthOf(nth, []int{weekday})
	} else if p.take("workday") {
		choose = nthOf(nth, workdays)
	} else if !p.take("day") && !p.peek(0).is("of") {
		is = false
	}
	if p.skip("of", "in", "the"); !is {
		return p.today, false
	}
	return p.inMonth(choose)
}

// weekdayAndDate reads "Fri, 5 March", whose parts must agree.
func (p *parser) weekdayAndDate() (time.Time, bool) {
	weekday, is := p.takeOneOf(weekdays)
	if p.skip(",", "the"); !is {
		return p.today, false
	}
	found, is := p.tryDay(p.date, p.dayOfMonth)
	if !is {
		return p.today, false
	}
	return *found, weekdayOf(*found) == weekday || p.fail(errAmbiguous)
}

// date reads a day and a month, in words or in digits, and perhaps a year.
func (p *parser) date() (time.Time, bool) {
	if p.peek(0).kind == digits {
		dayOfMonth, month, year, is := p.numericDate()
		if !is {
			return p.today, false
		}
		return p.inYear(month, year, nthDay(dayOfMonth))
	}
	month, isMonthFirst := p.takeOneOf(months)
	p.try(func() bool { return isMonthFirst && p.take("the") })
	written, is := p.takeKind(number, ordinal)
	if !isMonthFirst {
		p.take("of")
		var hasMonth bool
		month, hasMonth = p.takeOneOf(months)
		is = is && hasMonth
	}
	if !is || written.value < 1 || len(written.word) > 2 && written.kind == number || written.isTranslated && written.kind == number || isMonthFirst && p.peek(0).is("am", "pm") {
		return p.today, false
	}
	return p.inYear(month+1, p.year(), nthDay(written.value))
}

// numericDate reads 27/1, 27.1.2027 or 2027-01-27. year is 0 if there is none.
func (p *parser) numericDate() (dayOfMonth, month, year int, is bool) {
	const lastMonth, century, pivot = 12, 2000, 69
	written, _ := p.takeKind(digits)
	parts := strings.FieldsFunc(written.word, func(r rune) bool { return r == '/' || r == '.' || r == '-' })
	hasDots, isEnglish := strings.Contains(written.word, "."), p.isEnglish()
	if len(parts) < 2 || len(parts) == 2 && hasDots && (isEnglish || p.peek(0).is("oclock", "hour")) {
		return 0, 0, 0, false
	}
	var n [3]int
	for i, part := range parts {
		n[i], _ = strconv.Atoi(part)
	}
	mayBeTitles := p.IsTyped && !p.peek(-2).is("on", "due", "every", "until", "from")
	isFraction := n[0] < n[1] && n[1]&(n[1]-1) == 0 // as sizes in inches are
	switch dayOfMonth, month, year = n[0], n[1], n[2]; {
	case hasDots && len(parts) == 2 && month > lastMonth: // a time of day
		return 0, 0, 0, false
	case mayBeTitles && (len(parts) == 2 && (isFraction || n[0] == n[1] || written.word == "24/7") || hasDots && len(written.word) < len("1.1.2027")):
		return 0, 0, 0, false // a size, a score, all the time or a version
	case len(parts[0]) == 4:
		return n[2], n[1], n[0], n[1] >= 1 && n[1] <= lastMonth || p.fail(errNoSuchDay)
	case len(parts) == 3 && len(parts[2]) == 2:
		if year += century; n[2] >= pivot {
			year -= 100
		}
	case len(parts) == 3 && len(parts[2]) != 4:
		return 0, 0, 0, false
	}
	isKnown := p.MonthFirst != nil || hasDots || !isEnglish
	if month > lastMonth || dayOfMonth <= lastMonth && !hasDots && optional.Or(false, p.MonthFirst) {
		dayOfMonth, month = month, dayOfMonth
	} else if dayOfMonth <= lastMonth && dayOfMonth != month && !isKnown {
		return 0, 0, 0, p.fail(ErrDayOrMonth)
	}
	return dayOfMonth, month, year, month >= 1 && month <= lastMonth || p.fail(errNoSuchDay)
}

// dayOfMonth reads "27th", which is the first to come.
func (p *parser) dayOfMonth() (time.Time, bool) {
	const longestMonth = 31
	written, is := p.takeKind(ordinal)
	if !is && !p.isEnglish() && p.take("day") { // "dia 15"
		written, is = p.takeKind(number)
	}
	if !is || written.isTranslated || written.value < 1 || written.value > longestMonth {
		return p.today, false
	}
	for first := startOfMonth(p.floor); ; first = first.AddDate(0, 1, 0) {
		if found, exists := nthDay(written.value)(first); exists && !found.Before(p.floor) {
			return found, true
		}
	}
}
