package phrase

import (
	"slices"
	"time"
)

// MoveTime returns the rule with one of its times of day changed, or with none if to is nil. It is false if
// the rule has several and from is not one of them. A rule that names no time stays so, as it takes its task's.
func (r Rule) MoveTime(from Clock, to *Clock) (Rule, bool) {
	isFound := r.Clauses[0].Times == nil
	r.Clauses = slices.Clone(r.Clauses)
	for i, clause := range r.Clauses {
		if at := slices.Index(clause.Times, from); to == nil {
			r.Clauses[i].Times, isFound = nil, true
		} else if at >= 0 || len(r.Clauses) == 1 && len(clause.Times) == 1 {
			r.Clauses[i].Times, isFound = slices.Clone(clause.Times), true
			r.Clauses[i].Times[max(0, at)] = *to
		}
	}
	return r, isFound
}

// MoveDay returns the rule with what picks one day changed to pick another in the same way. It is false if nothing plainly does.
func (r Rule) MoveDay(from, to time.Time) (Rule, bool) {
	r.Clauses = slices.Clone(r.Clauses)
	for i, clause := range r.Clauses {
		at := slices.IndexFunc(clause.Days, func(days Days) bool { return days.has(from) })
		if at < 0 || clause.Months != nil && !slices.Contains(clause.Months, int(from.Month())) {
			continue
		}
		days := Days{Weekdays: []int{weekdayOf(to)}}
		switch was := clause.Days[at]; {
		case len(was.Weekdays) > 1, len(clause.Days) >= len(workdays), len(clause.Months) > 1 && to.Month() != from.Month():
			return r, false
		case was.Weekdays == nil:
			days = Days{Nth: to.Day()}
		case was.isInMonth():
			if days.Nth = was.Nth; !days.has(to) {
				days.Nth = []int{1, 2, 3, 4, -1}[(to.Day()-1)/len(weekdays)] // few months have a fifth
			}
		}
		r.Clauses[i].Days = slices.Replace(slices.Clone(clause.Days), at, at+1, days)
		if len(clause.Months) == 1 {
			r.Clauses[i].Months = []int{int(to.Month())}
		}
		return r, true
	}
	return r, false
}

func (d Days) has(day time.Time) bool {
	choose := nthDay(d.Nth)
	if !d.isInMonth() {
		return d.Weekdays[0] == weekdayOf(day)
	} else if d.Weekdays != nil {
		choose = nthOf(d.Nth, d.Weekdays)
	}
	found, exists := choose(startOfMonth(day))
	return exists && found.Equal(day)
}
