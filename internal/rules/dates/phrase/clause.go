package phrase

import (
	"cmp"
	"errors"
	"slices"

	"beryl/internal/base/optional"
)

// finishRule makes a rule of the draft, or refuses parts that do not go together.
func (p *parser) finishRule() (*Rule, error) {
	d := p.draft
	clocks := make([]Clock, len(p.times))
	for i, each := range p.times {
		start, minutes, err := p.settle(each)
		if err != nil || i > 0 && minutes != p.when.Minutes && (each.end != nil || p.times[0].end != nil) {
			return nil, errAmbiguous
		}
		clocks[i], p.when.Minutes = start%day, max(p.when.Minutes, minutes)
	}
	if usual := p.usualClock(); len(clocks) == 0 && usual > 0 {
		clocks, d.picks = []Clock{usual}, append(d.picks, pick{sort: picksTime})
	}
	if d.Unit == "hour" && len(d.picks) == 1 && d.endsInTime() { // its first occurrence
		p.when.Clock, d.picks = &clocks[0], nil
	}
	rule := d.Rule
	var err error
	if rule.Clauses, err = clausesOf(d.picks, clocks); err != nil {
		return nil, err
	}
	if rule.Interval = max(1, rule.Interval); rule.Unit == "" {
		if rule.Unit = rule.impliedUnit(); rule.Unit == "" && p.partOfDay != "" || rule.Unit == "" && p.HasDays && len(clocks) > 0 {
			rule.Unit = "day"
		}
	}
	if rule.Unit == "workday" && rule.Interval == 1 {
		rule.Unit, rule.Clauses[0].Days = "week", append(rule.Clauses[0].Days, plainDays(workdays)...)
	}
	if p.when.Day != nil && optional.Or(*p.when.Day, rule.Until).Before(*p.when.Day) {
		return nil, errors.New("ends before it starts")
	}
	// Todoist begins "every other friday" on the second to come.
	if p.IsTodoist && p.when.Day == nil && rule.Unit == "week" && rule.Interval == 2 && rule.Clauses[0].Days != nil {
		p.when.Day, p.when.GuessesStart = new(shift(p.today, "week", 1)), true
	}
	return &rule, cmp.Or(rule.leaveOut(d.except), rule.check())
}

func plainDays(weekdays []int) (days []Days) {
	for _, weekday := range weekdays {
		days = append(days, Days{Weekdays: []int{weekday}})
	}
	return days
}

// clausesOf starts a new clause wherever a sort of pick comes again after another, as in "14 jan, 15 jun".
// A sort that is named only at the very start or the very end holds for every clause.
func clausesOf(picks []pick, clocks []Clock) ([]Clause, error) {
	clauses, named := []Clause{{}}, map[sort][]int{}
	for i, each := range picks {
		if isNewRun := i == 0 || picks[i-1].sort != each.sort; isNewRun {
			if slices.Contains(named[each.sort], len(clauses)-1) {
				clauses = append(clauses, Clause{})
			}
			named[each.sort] = append(named[each.sort], len(clauses)-1)
		}
		clause := &clauses[len(clauses)-1]
		switch each.sort {
		case picksDay:
			clause.Days = append(clause.Days, each.days)
		case picksMonth:
			clause.Months = append(clause.Months, each.value)
		case picksTime:
			clause.Times = append(clause.Times, clocks[each.value])
		}
	}
	for of, in := range named {
		isAtEdge := picks[0].sort == of || picks[len(picks)-1].sort == of
		switch isShared := len(in) == 1 && isAtEdge; {
		case len(in) == len(clauses):
		case isShared && of == picksTime:
			for i := range clauses {
				clauses[i].Times = clauses[in[0]].Times
			}
		case isShared && of == picksMonth:
			for i := range clauses {
				clauses[i].Months = clauses[in[0]].Months
			}
		default:
			return nil, errAmbiguous
		}
	}
	return clauses, nil
}

// impliedUnit is how often a rule comes round if no word says so.
func (r Rule) impliedUnit() string {
	switch first := r.Clauses[0]; {
	case first.Months != nil:
		return "year"
	case first.Days == nil:
		return ""
	case first.Days[0].Nth != 0:
		return "month"
	default:
		return "week"
	}
}

func (r *Rule) leaveOut(except []int) error {
	if except == nil {
		return nil
	}
	only := &r.Clauses[0]
	if r.Unit == "day" && only.Days == nil {
		if only.Days = plainDays([]int{0, 1, 2, 3, 4, 5, 6}); r.Interval == 1 {
			r.Unit = "week"
		}
	}
	if len(r.Clauses) > 1 || only.Months != nil || slices.ContainsFunc(only.Days, Days.isInMonth) {
		return errAmbiguous
	}
	if only.Days = slices.DeleteFunc(only.Days, func(days Days) bool { return slices.Contains(except, days.Weekdays[0]) }); len(only.Days) == 0 {
		return errors.New("never comes round")
	}
	return nil
}

func (r Rule) check() error {
	if r.Unit == "" {
		return errNotHowOften
	}
	for _, clause := range r.Clauses {
		inMonth := slices.ContainsFunc(clause.Days, Days.isInMonth)
		inWeek := slices.ContainsFunc(clause.Days, func(days Days) bool { return !days.isInMonth() })
		hasWeekdays := slices.ContainsFunc(r.Clauses[0].Days, func(days Days) bool { return !days.isInMonth() })
		switch {
		case inMonth && (inWeek || hasWeekdays), inMonth && r.Unit != "month" && (r.Unit != "year" || clause.Months == nil),
			inWeek && (r.Unit == "month" || r.Unit == "year") && clause.Months == nil,
			r.Unit == "workday" && (clause.Days != nil || clause.Months != nil):
			return errAmbiguous
		}
	}
	return nil
}
