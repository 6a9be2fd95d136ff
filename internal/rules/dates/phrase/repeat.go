package phrase

import (
	"errors"
	"slices"
)

// draft gathers a repeat's parts, which come in any order.
type draft struct {
	Rule
	picks []pick
	// saidEvery is true from "every" on. Before it, a title's number or month is no part of the repeat.
	saidEvery bool
	except    []int
}

// pick is one thing that a repeat chooses, in the order written.
type pick struct {
	sort sort
	// value is a month, or a place in the parser's times.
	value int
	days  Days
}

type sort int

const (
	picksDay sort = iota
	picksMonth
	picksTime
)

func (d *draft) endsInTime() bool {
	return len(d.picks) > 0 && d.picks[len(d.picks)-1].sort == picksTime
}

// announcesRepeat reports whether a phrase that could be a day is a repeat.
func (p *parser) announcesRepeat() bool {
	isPluralAlone := func(at int) bool { return p.tokens[at].isPlural && p.peek(at-1).kind != number }
	for at, each := range p.tokens {
		if each.is("every", "every!") || isPluralAlone(at) {
			return true
		}
	}
	return p.IsTodoist && p.peek(0).is("after") && p.peek(1).kind == number
}

func (p *parser) repeatPart() bool {
	d := p.draft
	switch {
	case p.take("every"):
		d.saidEvery = true
	case p.take("every!", "whendone"), p.at == 0 && p.peek(1).kind == number && p.take("after"):
		d.saidEvery, d.WhenDone = true, true
	default:
		return slices.ContainsFunc([]func() bool{p.interval, p.exception, p.start, p.end, p.count, p.pickedDays, p.pickedMonth}, p.try)
	}
	return true
}

// isPastTitle is false where a number or a month's name may still be a word of the title.
func (p *parser) isPastTitle() bool { return !p.IsTyped || p.draft.saidEvery }

// interval reads "2 weeks", "other month", "3rd day", "2 fridays" and "3 workdays".
func (p *parser) interval() bool {
	d, count := p.draft, 1
	saysOf := p.take("of")
	if p.take("the", "every"); saysOf && p.peek(-1).is("every") {
		d.saidEvery = true
	}
	written, hasCount := p.takeKind(number, ordinal)
	if hasCount {
		count = written.value
	} else if hasCount = p.take("other"); hasCount {
		count = 2
	}
	unit := p.peek(0)
	switch isCardinal := hasCount && written.kind != ordinal; {
	case count < 1 || !p.isPastTitle() && !saysOf:
		return false
	case d.Unit != "":
		return !hasCount && p.take(d.Unit)
	case unit.is("minute") && (p.peek(-1).is("every", "every!") || p.peek(-2).is("every", "every!")):
		return p.fail(errors.New("is too frequent: a task repeats at most every hour"))
	case isCardinal && (unit.is(weekdays...) || unit.is("weekend")):
		d.Unit = "week"
	case isCardinal && unit.is("workday"):
		p.at, d.Unit = p.at+1, unit.word
	case written.kind == ordinal && unit.is("day") && (count == 1 || p.peek(1).is("of") || p.peek(1).is(months...) || d.picks != nil):
		return false
	case unit.is("quarter"):
		p.at, d.Unit, count = p.at+1, "month", 3*count
	case unit.is("day") && !hasCount && p.peek(1).kind == number && !p.isEnglish() && !p.peek(2).is("oclock", "hour"):
		p.at++ // "todo dia 15"
		return true
	case unit.is("hour", "day", "week", "month", "year"):
		p.at, d.Unit = p.at+1, unit.word
	default:
		return false
	}
	d.Interval = count
	return true
}

func (p *parser) exception() bool {
	if p.draft.except != nil || !p.take("except") {
		return false
	}
	for more := true; more; {
		more = p.try(func() bool {
			p.skip(",", "and")
			days, is := p.daysOfWeek()
			p.draft.except = append(p.draft.except, days...)
			return is
		})
	}
	return p.draft.except != nil
}

// start reads "starting friday". In "starting at 9pm" it leaves the time to be read.
func (p *parser) start() bool {
	if p.when.Day != nil || !p.take("from") {
		return false
	}
	if first, is := p.tryDay(p.day); is {
		p.when.Day = first
		return true
	}
	return p.peek(0).is("at") || p.peek(-1).isTranslated && p.peek(0).kind != other
}

func (p *parser) end() bool {
	d := p.draft
	if d.Until != nil || d.Lasts.Count > 0 {
		return false
	}
	if p.take("for") {
		count, hasCount := p.takeKind(number)
		at, hasUnit := p.takeOneOf(dayUnits)
		if is := hasCount && hasUnit && count.value > 0; !is {
			return false
		}
		d.Lasts = Length{count.value, dayUnits[at]}
		return true
	}
	floor := p.today
	if p.when.Day != nil && p.when.Day.After(floor) {
		floor = *p.when.Day
	}
	if !p.take("until") && (p.when.Day == nil || !p.take("to")) {
		return false
	}
	// An end has not passed, or the task would be gone.
	defer func(was bool) { p.looksBack = was }(p.looksBack)
	p.looksBack = false
	last, is := p.dayFrom(floor)
	if is {
		d.Until = &last
	}
	return is
}

func (p *parser) count() bool {
	p.take("for")
	count, is := p.takeKind(number)
	if !is || count.value < 1 || p.draft.Count > 0 || !p.isPastTitle() || !p.take("times") {
		return false
	}
	p.draft.Count = count.value
	return true
}

// daysOfWeek reads "monday", "mon-fri", "weekday" or "weekend".
func (p *parser) daysOfWeek() ([]int, bool) {
	const saturday, sunday = 5, 6
	switch {
	case p.take("workday"):
		return workdays, true
	case p.IsTodoist && p.take("weekend"):
		return []int{saturday}, true
	case p.take("weekend"):
		return []int{saturday, sunday}, true
	}
	first, is := p.takeOneOf(weekdays)
	if !is {
		return nil, false
	}
	days := []int{first}
	if p.peek(0).is("to") && p.peek(1).is(weekdays...) {
		p.at++
		for last, _ := p.takeOneOf(weekdays); first != last; days = append(days, first) {
			first = (first + 1) % len(weekdays)
		}
	}
	return days, true
}

// pickedDays reads "mon", "1st and last friday", "15th", "last day" and "15/03".
func (p *parser) pickedDays() bool {
	d := p.draft
	p.take("on")
	if p.take("the"); !p.isEnglish() && p.peek(1).kind == number {
		p.take("day")
	}
	if p.peek(0).kind == digits {
		dayOfMonth, month, year, is := p.numericDate()
		if is = is && year == 0 && p.isPastTitle(); is {
			d.picks = append(d.picks, pick{days: Days{Nth: dayOfMonth}}, pick{sort: picksMonth, value: month})
		}
		return is
	}
	var places []int
	for p.try(func() bool {
		if places != nil {
			p.skip(",", "and", "the")
		}
		nth, is := p.place()
		if is {
			places = append(places, nth)
		}
		return is
	}) {
	}
	if days, is := p.daysOfWeek(); is && places == nil {
		for _, weekday := range days {
			d.picks = append(d.picks, pick{days: Days{Weekdays: []int{weekday}}})
		}
		return true
	} else if is {
		for _, nth := range places {
			d.picks = append(d.picks, pick{days: Days{Nth: nth, Weekdays: days}})
		}
		return true
	}
	if places != nil {
		p.take("day")
	} else if written, is := p.takeKind(number); is && p.isDayOfMonth(written) {
		places = []int{written.value}
	}
	for _, nth := range places {
		d.picks = append(d.picks, pick{days: Days{Nth: nth}})
	}
	return places != nil
}

// isDayOfMonth is for a plain number that has just been taken.
func (p *parser) isDayOfMonth(written token) bool {
	next := p.peek(0)
	goesOnWithTimes := p.draft.endsInTime() && !next.is(months...) && !next.is("at", "of")
	return written.value > 0 && len(written.word) <= 2 && !written.isTranslated && p.isPastTitle() && !goesOnWithTimes &&
		!next.is("am", "pm", "oclock", "m", "noon", "to") && !next.is(units...)
}

func (p *parser) pickedMonth() bool {
	p.take("in", "of", "on")
	month, is := p.takeOneOf(months)
	if is = is && (p.isPastTitle() || p.draft.picks != nil); is {
		p.draft.picks = append(p.draft.picks, pick{sort: picksMonth, value: month + 1})
	}
	return is
}
