package repeat

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// Each of these takes one word into a sentence, and reports whether it was of its sort.

func (s *sentence) readTime(word string) bool {
	parts := clock.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	hour, _ := strconv.Atoi(parts[1])
	minute, _ := strconv.Atoi(parts[2])
	if parts[3] != "" {
		if hour < 1 || hour > 12 {
			return false
		}
		hour = hour%12 + map[string]int{"pm": 12}[parts[3]]
	} else if s.usualHour > 12 && hour < 12 && (s.usualHour < timesOfDay["night"] || hour > 5) { // at night, 2 is after midnight
		hour += 12
	}
	s.times = append(s.times, [2]int{hour, minute})
	return hour < 24 && minute < 60
}

func (s *sentence) readUnit(word string, rest []string) bool {
	unit, isUnit := units[word]
	if !isUnit {
		return false
	}
	// In "the 1st day of the month" the number is a day, not an interval.
	if s.ordinal && len(s.numbers) > 0 && unit == rrule.DAILY && (s.hasUnit || s.numbers[0] < 2 || slices.Contains(rest, "of")) {
		s.takeMonthDays()
		return true
	}
	if len(s.numbers) > 0 {
		last := len(s.numbers) - 1
		s.option.Interval, s.numbers = s.numbers[last], s.numbers[:last]
		if s.option.Interval < 1 {
			return false
		}
	}
	repeated := s.hasUnit && s.option.Freq != unit
	s.option.Freq, s.hasUnit = unit, true
	return !repeated
}

func (s *sentence) takeMonthDays() {
	s.option.Bymonthday, s.numbers = append(s.option.Bymonthday, s.numbers...), nil
}

func (s *sentence) readDays(word string) bool {
	days := map[string][]rrule.Weekday{"weekday": week[:5], "weekend": week[5:]}[strings.TrimSuffix(word, "s")]
	if i := dayNamed(word); i >= 0 {
		days = week[i : i+1]
	}
	switch {
	case days == nil, len(s.numbers) > 0 && (!s.ordinal || slices.Contains(s.numbers, 0)):
		return false
	case len(days) == len(week[:5]) && s.option.Interval > 1 && !s.hasUnit: // "every other weekday" is no RRULE
		return false
	case s.excepting:
		s.option.Byweekday = slices.DeleteFunc(s.option.Byweekday, func(day rrule.Weekday) bool { return slices.Contains(days, day) })
		return len(s.option.Byweekday) > 0
	case len(s.numbers) > 0 && len(days) == 1:
		for _, nth := range s.numbers {
			s.option.Byweekday = append(s.option.Byweekday, days[0].Nth(nth))
		}
	default:
		s.option.Byweekday, s.option.Bysetpos = append(s.option.Byweekday, days...), append(s.option.Bysetpos, s.numbers...)
	}
	s.numbers = nil
	return true
}

func (s *sentence) readMonth(word string) bool {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			s.option.Bymonth = append(s.option.Bymonth, int(month))
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}
