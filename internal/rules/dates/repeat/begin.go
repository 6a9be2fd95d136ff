package repeat

import (
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
)

// Begin starts a series at a task's dates. A task that has none, or whose rule says when it starts, is given the first occurrence.
func Begin(text string, schedule Dates, zone *time.Location, now time.Time) (Series, Dates, error) {
	p, err := parse(text, now.In(zone))
	if err != nil {
		return p.Series, schedule, err
	}
	return p.begin(schedule, now.In(zone))
}

// Replace is Begin for a new rule on a task whose dates were not sent with it. The task goes to the first occurrence from its day on.
func Replace(text string, schedule Dates, zone *time.Location, now time.Time) (Series, Dates, error) {
	p, err := parse(text, now.In(zone))
	if err != nil {
		return p.Series, schedule, err
	}
	if p.takeKindOf(schedule); p.said.Day == nil && p.said.Clock == nil && p.options[0].Freq != rrule.HOURLY {
		if at, has := p.placeOf(schedule, zone); has {
			p.said.Day = new(dayOf(at))
		}
	}
	return p.begin(schedule, now.In(zone))
}

// Find returns the first occurrence of a repeat that has been read already. A series that began before a day is taken up from there.
func Find(said phrase.When, now, notBefore time.Time) (Dates, error) {
	p, err := parse(said.Repeat.String(), now)
	if err != nil {
		return Dates{}, err
	}
	p.said.Day, p.said.Clock = said.Day, said.Clock
	series, schedule, err := p.begin(Dates{}, now)
	if err != nil || !series.Slot.Before(notBefore) {
		return schedule, err
	}
	series.Slot, err = series.first(p.options, series.Start, notBefore.Add(-time.Second))
	return series.datesAt(Dates{}, 0, now.Location()), err
}

func (p *parsed) takeKindOf(schedule Dates) {
	p.Timed = schedule.ScheduledAt != nil || p.namesTimes() || p.options[0].Freq == rrule.HOURLY
	p.OnDue = !p.Timed && schedule.ScheduledOn == nil && schedule.DueOn != nil
}

func (p *parsed) namesTimes() bool { return p.options[0].Byhour != nil }

func (p *parsed) begin(schedule Dates, now time.Time) (Series, Dates, error) {
	zone := now.Location()
	p.takeKindOf(schedule)
	if start, has := p.placeOf(schedule, zone); has && p.said.Day == nil && p.said.Clock == nil {
		p.startAt(start)
		p.endOn(time.Time{}) // a last occurrence is fine, and a rule with none is not
		_, err := p.first(p.options, start, start)
		return p.Series, schedule, err
	}
	from, earliest := p.window(schedule, now)
	soonest, options := p.Series, slices.Clone(p.options)
	for i := range options {
		options[i].Interval, soonest.Workdays = 1, 0 // "every other monday" starts on the coming one
	}
	start, err := soonest.first(options, from, earliest.Add(-time.Second))
	if err != nil {
		return p.Series, schedule, err
	}
	p.startAt(start)
	return p.Series, p.datesAt(Dates{DueOn: schedule.DueOn}, 0, zone), nil
}

// window returns what the rule takes its day and time from where it names none, and the earliest that it can begin.
func (p *parsed) window(schedule Dates, now time.Time) (from, earliest time.Time) {
	wall := dates.Wall(now, now.Location())
	from = optional.Or(dayOf(wall), p.said.Day)
	switch {
	case p.said.Clock != nil:
		if from = p.said.Clock.On(from); p.said.Day == nil && from.Before(wall) {
			from = from.AddDate(0, 0, 1)
		}
	case schedule.ScheduledAt != nil && !p.namesTimes():
		from = phrase.ClockOf(schedule.ScheduledAt.In(now.Location())).On(from)
	case p.said.Day != nil:
	case p.options[0].Freq == rrule.HOURLY:
		from = wall.Truncate(time.Hour).Add(time.Hour)
	case p.Timed:
		return from, wall
	}
	return from, from
}

func (s Series) first(options []rrule.ROption, start, floor time.Time) (time.Time, error) {
	slot, found := firstOf(s.ruleFrom(start, options).after(floor))
	if !found {
		return slot, fault.Invalid("repeat", "never comes round. Check its days, its months and its end.")
	}
	return slot, nil
}

func (p *parsed) startAt(start time.Time) {
	if said := p.said.Repeat; said != nil && said.Lasts.Count > 0 {
		p.endOn(endOfDay(said.Lasts.LastDay(dayOf(start))))
	}
	p.Start, p.Slot, p.Rule = start, start, rulesOf(p.options)
}

func rulesOf(options []rrule.ROption) string {
	rules := make([]string, len(options))
	for i, option := range options {
		rules[i] = option.RRuleString()
	}
	return strings.Join(rules, "\n")
}

// until returns the series' end, or nil.
func (s Series) until() *time.Time {
	first, _, _ := strings.Cut(s.Rule, "\n")
	if option, err := rrule.StrToROption(first); err == nil && !option.Until.IsZero() {
		return &option.Until
	}
	return nil
}

// restart is begin at a task's dates, whatever the text says of a start. Its end was worked out when the text was written.
func (p *parsed) restart(schedule Dates, until *time.Time, now time.Time) (Series, Dates, error) {
	if _, has := p.placeOf(schedule, now.Location()); has || schedule.DueOn != nil {
		p.said.Day, p.said.Clock = nil, nil
	}
	if until != nil && p.said.Repeat != nil {
		p.said.Repeat.Lasts = phrase.Length{}
		p.endOn(*until)
	}
	return p.begin(schedule, now)
}
