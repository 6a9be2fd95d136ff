package repeat

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase"
)

var (
	whenDone  = regexp.MustCompile(`(?i),?\s+(?:when (?:done|completed?)|(?:after|from) completion)\b`)
	noCount   = regexp.MustCompile(`(COUNT|INTERVAL)=(-|0+\b)`)
	untilForm = regexp.MustCompile(`UNTIL=\d{8}(T\d{6}(Z)?)?`)
)

// mostParts bounds the RRULEs of one repeat, and mostInDay the times of day of each.
const mostParts, mostInDay = 24, 24

// parsed is what follows from a repeat's text alone.
type parsed struct {
	Series
	options []rrule.ROption
	// said is empty for an RRULE.
	said phrase.When
}

// parse reads RRULEs, one to a line, or English. now is in the series' zone.
func parse(text string, now time.Time) (p parsed, err error) {
	p.Series = Series{Text: strings.TrimSpace(text), Zone: now.Location().String(), Number: 1}
	if strings.Contains(text, "=") {
		err = p.readRules(now.Location())
	} else {
		err = p.readEnglish(now)
	}
	if len(p.options) > mostParts {
		err = fault.Invalid("repeat", "has too many different days and times. Make a task for each.")
	}
	for i := 0; i < len(p.options) && err == nil; i++ {
		option := &p.options[i]
		if option.Byhour != nil && option.Byminute == nil {
			option.Byminute = []int{0}
		}
		for _, times := range []*[]int{&option.Byhour, &option.Byminute} { // a time that is named twice is one occurrence
			slices.Sort(*times)
			*times = slices.Compact(*times)
		}
		err = check(*option)
	}
	return p, err
}

func (p *parsed) readEnglish(now time.Time) (err error) {
	if p.said, err = phrase.Read(p.Text, phrase.Dialect{}, now); err != nil {
		return fault.Invalid("repeat", `%v. Send an RRULE, or English such as "every weekday at 9:30", "every 3rd friday", `+
			`"every 15th until March 1", "daily for 10 days" or "every 2 weeks when done".`, err)
	}
	rule := p.said.Repeat
	p.options, p.WhenDone = rule.Options(), rule.WhenDone
	if rule.Unit == "workday" {
		p.Workdays = rule.Interval
	}
	first := p.options[0]
	p.Clamps = first.Freq <= rrule.MONTHLY && first.Bymonthday == nil && first.Byweekday == nil && first.Bymonth == nil && len(first.Byhour) <= 1
	if rule.Until != nil {
		p.endOn(endOfDay(*rule.Until))
	}
	if rule.Interval > longestInterval {
		return errInterval()
	}
	return nil
}

func (p *parsed) endOn(last time.Time) {
	for i := range p.options {
		p.options[i].Until = last
	}
}

func (p *parsed) readRules(zone *time.Location) error {
	rules := whenDone.ReplaceAllString(p.Text, " ")
	p.WhenDone = rules != p.Text
	for rule := range strings.Lines(strings.ToUpper(strings.TrimSpace(rules))) {
		option, err := readRule(strings.TrimSpace(rule), zone)
		if err != nil {
			return err
		} else if p.options = append(p.options, option); option.Count != p.options[0].Count || (option.Freq == rrule.HOURLY) != (p.options[0].Freq == rrule.HOURLY) {
			return fault.Invalid("repeat", "has several RRULEs, which must have one COUNT and all be hourly or none.")
		}
	}
	return nil
}

const longestInterval = 1000

func errInterval() error {
	return fault.Invalid("repeat", "needs an interval from 1 to %d.", longestInterval)
}

func readRule(rule string, zone *time.Location) (rrule.ROption, error) {
	if strings.Contains(rule, "DTSTART") {
		return rrule.ROption{}, fault.Invalid("repeat", "cannot hold DTSTART. Send the first occurrence as scheduled_at.")
	}
	if noCount.MatchString(rule) {
		return rrule.ROption{}, fault.Invalid("repeat", "needs a COUNT and an INTERVAL of 1 or more.")
	}
	option, err := rrule.StrToROption(strings.TrimSuffix(strings.ReplaceAll(rule, " ", ""), ";"))
	if err != nil {
		return rrule.ROption{}, fault.Invalid("repeat", "is not a valid RRULE (%s). Send one such as FREQ=WEEKLY;BYDAY=MO,TH.", fault.Shorten(err.Error()))
	}
	switch until := untilForm.FindStringSubmatch(rule); {
	case until == nil:
	case until[1] == "":
		option.Until = endOfDay(option.Until)
	case until[2] == "Z":
		option.Until = dates.Wall(option.Until, zone)
	}
	return *option, nil
}

func endOfDay(wall time.Time) time.Time { return dayOf(wall).AddDate(0, 0, 1).Add(-time.Second) }

// check refuses what is no use for a task, and would make rrule-go search for long or for ever.
func check(option rrule.ROption) error {
	const mostPositions, weeksInMonth = 4, 5
	picksDays := len(option.Bymonth)+len(option.Bymonthday)+len(option.Byyearday)+len(option.Byweekno)+len(option.Byweekday) > 0
	pastMonth := func(day rrule.Weekday) bool { return max(day.N(), -day.N()) > weeksInMonth }
	switch {
	case option.Freq > rrule.HOURLY, max(1, len(option.Byhour))*max(1, len(option.Byminute)) > mostInDay, len(option.Bysecond) > 1:
		return fault.Invalid("repeat", "is too frequent. A task repeats at most every hour.")
	case option.Freq == rrule.HOURLY && (picksDays || option.Byhour != nil || len(option.Byminute) > 1):
		return fault.Invalid("repeat", "cannot pick days or hours and be hourly. Send FREQ=DAILY with BYHOUR.")
	case option.Interval > longestInterval:
		return errInterval()
	case option.Byeaster != nil, option.Bysetpos != nil && (option.Freq > rrule.WEEKLY || len(option.Bysetpos) > mostPositions):
		return fault.Invalid("repeat", "can have no BYEASTER, and BYSETPOS only with up to %d places in a week, month or year.", mostPositions)
	case (option.Freq == rrule.MONTHLY || option.Bymonth != nil) && slices.ContainsFunc(option.Byweekday, pastMonth):
		return fault.Invalid("repeat", "never comes round: no month has more than %d of a weekday.", weeksInMonth)
	}
	if _, err := rrule.NewRRule(option); err != nil {
		return fault.Invalid("repeat", "is not a valid RRULE: %v.", err)
	}
	return nil
}
