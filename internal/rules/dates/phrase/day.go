package phrase

import (
	"slices"
	"time"
)

// dayRule is a rule that gives a day.
type dayRule func() (time.Time, bool)

// tryDay returns the day of the first of some rules that matches.
func (p *parser) tryDay(rules ...dayRule) (*time.Time, bool) {
	for _, rule := range rules {
		var found time.Time
		if p.try(func() (is bool) { found, is = rule(); return is }) {
			return &found, true
		}
	}
	return nil, false
}

// dayPart reads the day of a task, or its first and last.
func (p *parser) dayPart() bool {
	when := &p.when
	switch {
	case when.Day != nil || when.IsNoDate:
		return false
	case p.draft == nil && p.take("nodate"):
		when.IsNoDate = true
		return true
	case p.partOfDay == "" && p.take("tonight"):
		when.Day, p.partOfDay = &p.today, "tonight"
		return true
	case p.try(p.momentFromNow):
		return true
	}
	saysFrom := p.draft == nil && p.take("from")
	first, is := p.tryDay(p.day)
	if !is {
		return false
	}
	isRange := p.draft == nil && when.Minutes == 0 && p.try(func() bool { return p.lastDay(*first) })
	if saysFrom && !isRange {
		return false
	}
	when.Day = first
	return true
}

func (p *parser) lastDay(first time.Time) bool {
	if !p.take("to", "until") {
		return false
	}
	last, is := p.dayFrom(first)
	if is = is && last.After(first); is {
		p.when.Minutes = int(last.Sub(first).Minutes()) + day
	}
	return is
}

// dayFrom is day for one that comes after another, as an end comes after a start.
func (p *parser) dayFrom(floor time.Time) (time.Time, bool) {
	defer func(earlier time.Time) { p.floor = earlier }(p.floor)
	p.floor = floor
	return p.day()
}

// day reads any one day.
func (p *parser) day() (time.Time, bool) {
	p.take("on")
	if !p.IsTyped || !p.peek(1).is(weekdays...) && !p.peek(1).is(months...) { // "sit in the sun"
		p.take("the")
	}
	found, is := p.tryDay(p.countedDay, p.nthInMonth, p.weekdayAndDate, p.date, p.weekday, p.weekend, p.period, p.edge, p.dayByName, p.dayOfMonth)
	if !is {
		return time.Time{}, false
	}
	return *found, true
}

func (p *parser) dayByName() (time.Time, bool) {
	const sunday, inTheWeek = 6, 2
	p.at++
	switch named := p.peek(-1); {
	case named.is("today", "now", "tonight"):
		return p.today, true
	case named.is("tomorrow"):
		return p.today.AddDate(0, 0, 1), true
	case named.is("yesterday"):
		return p.today.AddDate(0, 0, -1), true
	case named.is("someday"):
		return shift(p.today, "month", 2), true
	case named.is("later"):
		return p.today.AddDate(0, 0, min(inTheWeek, sunday-weekdayOf(p.today))), weekdayOf(p.today) < sunday
	default:
		return p.today, false
	}
}

var (
	dayUnits = []string{"day", "week", "month", "quarter", "year", "workday"}
	units    = append([]string{"minute", "hour"}, dayUnits...)
)

// shift moves a day. The 31st becomes the last day of a shorter month.
func shift(from time.Time, unit string, count int) time.Time {
	switch unit {
	case "day":
		return from.AddDate(0, 0, count)
	case "week":
		return from.AddDate(0, 0, count*len(weekdays))
	case "workday":
		step := max(-1, min(1, count))
		for count != 0 {
			if from = from.AddDate(0, 0, step); weekdayOf(from) < len(workdays) {
				count -= step
			}
		}
		return from
	default:
		first := startOfMonth(from).AddDate(0, count*map[string]int{"month": 1, "quarter": 3, "year": 12}[unit], 0)
		return first.AddDate(0, 0, min(from.Day(), endOfMonth(first).Day())-1)
	}
}

func startOfMonth(day time.Time) time.Time { return day.AddDate(0, 0, 1-day.Day()) }
func endOfMonth(day time.Time) time.Time   { return startOfMonth(day).AddDate(0, 1, -1) }
func startOfWeek(day time.Time) time.Time  { return day.AddDate(0, 0, -weekdayOf(day)) }

// countedDay reads "in 3 days", "2 weeks ago" and "6 weeks before 21 Jul".
func (p *parser) countedDay() (time.Time, bool) {
	saysIn := p.take("in", "plus")
	count, hasCount := p.takeKind(number)
	at, hasUnit := p.takeOneOf(dayUnits)
	if !hasCount || !hasUnit {
		return p.today, false
	}
	from, is := p.today, true
	defer func(was bool) { p.looksBack = was }(p.looksBack)
	p.looksBack = false
	switch {
	case saysIn:
	case p.take("ago"):
		count.value = -count.value
	case p.take("before"):
		from, is = p.day()
		count.value = -count.value
	case p.take("after", "from"), dayUnits[at] == "week" && p.draft == nil && p.peek(0).is("today", "tomorrow", "on"):
		from, is = p.day()
	default:
		is = p.IsTodoist && p.draft == nil
	}
	return shift(from, dayUnits[at], count.value), is
}

// weekday reads "friday", which is never today, "this", "next" or "last friday", and "friday next week".
func (p *parser) weekday() (time.Time, bool) {
	if p.takeAll("next", "workday") {
		return shift(p.today, "workday", 1), true
	}
	modifier, saysWeek := p.weekModifier()
	if saysWeek {
		p.take("on", ",")
	}
	named, is := p.takeOneOf(weekdays)
	if !is || p.peek(-1).isPlural {
		return p.today, false
	} else if modifier == "" {
		p.try(func() bool { // in French, "next" alone comes after
			modifier, saysWeek = p.weekModifier()
			if !saysWeek && modifier != "next" {
				modifier = ""
			}
			return modifier != ""
		})
	}
	from := func(day time.Time) time.Time {
		return day.AddDate(0, 0, (named-weekdayOf(day)+len(weekdays))%len(weekdays))
	}
	weeks := map[string]int{"next": 1, "last": -1}[modifier]
	switch {
	case modifier == "":
		return from(p.floor.AddDate(0, 0, 1)), true
	case saysWeek, modifier == "next" && !p.IsTodoist:
		return shift(from(startOfWeek(p.today)), "week", weeks), true
	default:
		return shift(from(p.today), "week", weeks), true
	}
}

// weekModifier reads "this", "next" or "last", and "week" after that.
func (p *parser) weekModifier() (modifier string, saysWeek bool) {
	if modifier = p.peek(0).word; modifier != "this" && modifier != "next" && modifier != "last" {
		return "", false
	}
	p.at++
	return modifier, p.take("week")
}

// weekend is Saturday, or today on a Sunday.
func (p *parser) weekend() (time.Time, bool) {
	const saturday = 5
	isNext := p.take("next")
	if !isNext {
		p.take("this")
	}
	is := !p.peek(0).isPlural && p.take("weekend")
	if isNext || p.take("next") {
		return startOfWeek(p.today).AddDate(0, 0, saturday+len(weekdays)), is
	}
	return slices.MaxFunc([]time.Time{p.today, startOfWeek(p.today).AddDate(0, 0, saturday)}, time.Time.Compare), is
}

// period reads "next week", "next month" or "next year", and gives its first day.
func (p *parser) period() (time.Time, bool) {
	for unit, start := range map[string]time.Time{
		"week": startOfWeek(p.today), "month": startOfMonth(p.today), "year": p.today.AddDate(0, 0, 1-p.today.YearDay()),
	} {
		if p.takeAll("next", unit) || !p.IsTyped && p.takeAll(unit, "next") {
			return shift(start, unit, 1), true
		}
	}
	return p.today, false
}

// edge reads the start, the middle or the end of a month, or the end of the year.
func (p *parser) edge() (time.Time, bool) {
	const middle = 15
	at, is := p.takeOneOf([]string{"start", "mid", "end"})
	p.skip("to", "the")
	if at == 2 && (p.take("year") || p.takeAll("this", "year")) {
		return time.Date(p.today.Year(), time.December, 31, 0, 0, 0, 0, time.UTC), true
	} else if !is {
		return p.today, false
	}
	return p.inMonth(func(first time.Time) (time.Time, bool) {
		return []time.Time{first, first.AddDate(0, 0, middle-1), endOfMonth(first)}[at], true
	})
}
