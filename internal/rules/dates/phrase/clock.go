package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
)

// reading is a time of day as it was written.
type reading struct {
	Clock
	// isExact is false if it could be twelve hours later, and isBare if it is only a number.
	isExact, isBare bool
}

// span is a time of day and perhaps an end.
type span struct {
	start reading
	end   *reading
}

var partsOfDay = []string{"morning", "afternoon", "evening", "night"}

// timePart reads a time, a range of times or a part of the day.
func (p *parser) timePart() bool {
	if p.try(p.namedPartOfDay) {
		return true
	} else if p.times != nil && p.draft == nil || p.when.Moment != nil {
		return false
	}
	goesOn := p.draft != nil && p.draft.endsInTime() && p.peek(-1).is(",", "and")
	saysAt, saysFrom := p.take("at") || goesOn, p.take("from")
	start, is := p.reading(saysAt || saysFrom)
	if !is {
		return false
	}
	found := span{start: start}
	p.try(func() bool {
		end, is := reading{}, p.HasDays && p.take("to", "until")
		if is {
			end, is = p.reading(true)
		}
		if is {
			found.end = &end
		}
		return is
	})
	// A number alone is a time only if something says so.
	isMarked := !start.isBare || found.end != nil && (!found.end.isBare || saysFrom && p.when.Day != nil)
	followsDay := !p.IsTyped && (p.partOfDay != "" || p.when.Day != nil)
	isVerse := p.IsTyped && p.at == 1 && len(p.tokens) == 1 && !start.isExact && start.Clock%5 != 0 // John 3:16
	switch {
	case !isMarked && !saysAt && !followsDay, isVerse:
		return false
	case saysFrom && found.end == nil, found.end != nil && p.when.Minutes > 0:
		return false
	}
	if p.times = append(p.times, found); p.draft != nil {
		p.draft.picks = append(p.draft.picks, pick{sort: picksTime, value: len(p.times) - 1})
	}
	return true
}

func (p *parser) namedPartOfDay() bool {
	isToday := p.take("this")
	if !isToday && !p.takeAll("in", "the") && !p.take("at", "on", "the") && p.IsTyped && p.at == 0 { // "movie night friday"
		return false
	}
	at, is := p.takeOneOf(partsOfDay)
	if !is || p.partOfDay != "" || isToday && p.when.Day != nil {
		return false
	}
	if p.partOfDay = partsOfDay[at]; isToday {
		p.when.Day = &p.today
	}
	return true
}

// reading reads one time of day. Only where one is expected is 9.30 or 1900 taken for it.
func (p *parser) reading(isExpected bool) (found reading, is bool) {
	if p.peek(0).value == 12 && p.peek(1).is("noon", "midnight") {
		p.at++
	}
	if p.take("noon", "midnight") {
		return reading{Clock: map[string]Clock{"noon": 12 * hour, "midnight": day}[p.peek(-1).word], isExact: true}, true
	}
	written, is := p.takeKind(number, digits)
	hours, minutes, hasMinutes := strings.Cut(strings.Replace(written.word, ".", ":", 1), ":")
	if !hasMinutes && len(hours) == 4 && isExpected {
		hours, minutes, found.isExact = hours[:2], hours[2:], true
	}
	h, err := strconv.Atoi(hours)
	m, _ := strconv.Atoi(minutes)
	if !is || err != nil || h > 23 || m > 59 || minutes != "" && (len(minutes) != 2 || !isNumber(minutes)) || written.isTranslated && written.value == 1 && p.isEnglish() {
		return found, false
	}
	found.isExact = found.isExact || h == 0 || h > 12 || hours[0] == '0'
	found.isBare = !strings.Contains(written.word, ":")
	switch half := p.peek(0); {
	case half.is("am", "pm"):
		if p.at++; h < 1 || h > 12 {
			return found, false
		}
		h, found.isExact, found.isBare = h%12+map[string]int{"pm": 12}[half.word], true, false
	case half.is("oclock"), half.is("hour") && (isExpected || p.when.Day != nil) && !p.isEnglish():
		p.at, found.isBare = p.at+1, false
	case found.isBare && (slices.Contains(months, half.word) || half.is("times") || half.is(units...)):
		return found, false
	}
	found.Clock, p.uses24Hours = Clock(h*hour+m), p.uses24Hours || h > 12 && !p.peek(-1).is("pm")
	return found, true
}

// usualClock is the time that a part of the day stands for by itself.
func (p *parser) usualClock() Clock {
	if p.IsTodoist && p.partOfDay == "afternoon" {
		return 12 * hour
	}
	return map[string]Clock{"morning": 9 * hour, "afternoon": 14 * hour, "evening": 19 * hour, "night": 22 * hour}[p.partOfDay]
}

// settle returns when a span starts, which is past the day's end for the small hours of its night, and how long it is.
func (p *parser) settle(s span) (start Clock, minutes int, err error) {
	const noon, dawn = 12 * hour, 7 * hour
	start = s.start.Clock
	isNight, isLate := p.partOfDay == "night" || p.partOfDay == "tonight", p.partOfDay != "" && p.partOfDay != "morning"
	switch {
	case isNight && (start < dawn-hour || !s.start.isExact && start >= noon):
		start = start%noon + day
	case s.start.isExact:
		if p.partOfDay != "" && isLate != (start >= noon) {
			return 0, 0, errAmbiguous
		}
	case s.end != nil && s.end.isExact: // 3-4pm, and 11-1pm
		if start %= noon; start+noon < s.end.Clock {
			start += noon
		}
	case start < noon && (isLate || p.partOfDay == "" && p.IsTyped && !p.uses24Hours && start < dawn):
		start += noon
	}
	if s.end == nil {
		return start, 0, nil
	}
	period := Clock(day)
	if !s.end.isExact {
		period = noon
	}
	if minutes = int(((s.end.Clock-start)%period + period) % period); minutes == 0 {
		err = errAmbiguous
	}
	return start, minutes, err
}

// finishTime gives a phrase that is no repeat its time.
func (p *parser) finishTime() (err error) {
	when := &p.when
	if usual := p.usualClock(); p.times == nil && usual > 0 {
		when.Clock = &usual
	} else if p.times != nil {
		start, minutes, err := p.settle(p.times[0])
		if err != nil {
			return err
		}
		when.Clock, when.Minutes = &start, max(when.Minutes, minutes)
	}
	if when.Day != nil && when.Clock != nil && *when.Clock >= day {
		when.Day, when.Clock = new(when.Day.AddDate(0, 0, 1)), new(*when.Clock-day)
	}
	if when.IsNoDate && (when.Day != nil || when.Clock != nil) || when.Moment != nil && p.partOfDay != "" {
		return errAmbiguous
	}
	return nil
}

// duration reads how long a task takes.
func (p *parser) duration() bool {
	saysFor := p.take("for")
	first := p.peek(0)
	minutes, is := p.length(saysFor)
	if !is && saysFor && p.when.Day != nil && p.draft == nil && first.kind == number && p.peek(1).is("day") {
		p.at, minutes, is = p.at+2, first.value*day, first.value > 0
	}
	hasLength := p.when.Minutes > 0 || slices.ContainsFunc(p.times, func(s span) bool { return s.end != nil })
	if !is || hasLength || !saysFor && (!p.IsTyped || first.isTranslated) || p.peek(0).is("ago", "from", "before", "after") {
		return false
	}
	p.when.Minutes = minutes
	return true
}

// length reads hours and minutes. Unless one is expected, 400m is metres.
func (p *parser) length(isExpected bool) (minutes int, is bool) {
	amountOf := func(units ...string) (amount float64) {
		p.try(func() bool {
			written, _ := p.takeKind(number, digits)
			value, err := strconv.ParseFloat(written.word, 64)
			if err == nil && p.take(units...) {
				amount = value
			}
			return amount > 0
		})
		return amount
	}
	total, units := amountOf("hour")*hour, []string{"minute"}
	if isExpected || total > 0 {
		units = append(units, "m")
	}
	if total > 0 && p.peek(0).is("and") && p.peek(2).is(units...) {
		p.at++
	}
	if rest, next := amountOf(units...), p.peek(0); rest > 0 {
		total += rest
	} else if total > 0 && next.kind == number && next.start == p.peek(-1).start { // 1h30
		if p.at, total = p.at+1, total+float64(next.value); total > 6*hour && !isExpected { // likelier a time of day
			return 0, false
		}
	}
	return int(total + 0.5), total >= 1
}

// momentFromNow reads "in 2 hours".
func (p *parser) momentFromNow() bool {
	saysIn := p.take("in", "plus")
	minutes, is := p.length(saysIn)
	if !is || !saysIn && !p.takeAll("from", "now") && !p.IsTodoist || p.times != nil || p.draft != nil {
		return false
	}
	moment := p.now.Add(time.Duration(minutes) * time.Minute).Truncate(time.Minute)
	p.when.Moment, p.when.Day, p.when.Clock = &moment, new(dates.DayOf(moment, moment.Location())), new(ClockOf(moment))
	return true
}

// deadline reads "due friday" and "{friday}". A deadline holds no time, so "due friday 5pm" is also scheduled for then.
func (p *parser) deadline() bool {
	inBraces := p.take("{")
	if p.when.Deadline != nil || !inBraces && !p.take("due") {
		return false
	}
	canBeTimed := func() bool {
		return !inBraces && p.draft == nil && p.when.Day == nil && p.times == nil && p.try(p.timePart)
	}
	isTimed := canBeTimed()
	named, is := p.tryDay(p.day)
	if !is && !isTimed || inBraces && !p.take("}") {
		return false
	}
	if p.when.Deadline = new(optional.Or(p.today, named)); isTimed || canBeTimed() {
		p.when.Day = p.when.Deadline
	}
	return true
}
