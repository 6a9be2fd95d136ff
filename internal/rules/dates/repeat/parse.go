package repeat

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
)

var (
	whenDone  = regexp.MustCompile(`(?i)^every!|,?\s+(?:when (?:done|completed?)|(?:after|from) completion)\b`)
	noCount   = regexp.MustCompile(`(COUNT|INTERVAL)=(-|0+\b)`)
	untilForm = regexp.MustCompile(`UNTIL=\d{8}(T\d{6}(Z)?)?`)
)

// parse reads an RRULE or English, and returns the parts of a series that follow from the text alone.
func parse(text string, zone *time.Location) (series Series, option rrule.ROption, err error) {
	series = Series{Text: strings.TrimSpace(text)}
	rule := whenDone.ReplaceAllStringFunc(series.Text, func(string) string {
		series.WhenDone = true
		return " "
	})
	if rule = strings.ToUpper(strings.TrimSpace(rule)); strings.Contains(rule, "=") {
		option, err = readRule(rule, zone)
	} else {
		option, series.lasts, err = readEnglish(strings.ToLower(rule))
		series.Clamps = option.Freq <= rrule.MONTHLY && option.Bymonthday == nil && option.Byweekday == nil && option.Bymonth == nil && len(option.Byhour) <= 1
	}
	if err != nil {
		return series, option, err
	}
	if option.Byhour != nil && option.Byminute == nil {
		option.Byminute = []int{0}
	}
	for _, times := range []*[]int{&option.Byhour, &option.Byminute} { // a time that is named twice is one occurrence
		slices.Sort(*times)
		*times = slices.Compact(*times)
	}
	return series, option, check(option)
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
	const longestInterval, mostInDay, mostPositions, weeksInMonth = 1000, 24, 4, 5
	picksDays := len(option.Bymonth)+len(option.Bymonthday)+len(option.Byyearday)+len(option.Byweekno)+len(option.Byweekday) > 0
	pastMonth := func(day rrule.Weekday) bool { return max(day.N(), -day.N()) > weeksInMonth }
	switch {
	case option.Freq > rrule.HOURLY, max(1, len(option.Byhour))*max(1, len(option.Byminute)) > mostInDay, len(option.Bysecond) > 1:
		return fault.Invalid("repeat", "is too frequent. A task repeats at most every hour.")
	case option.Freq == rrule.HOURLY && (picksDays || option.Byhour != nil || len(option.Byminute) > 1):
		return fault.Invalid("repeat", "cannot pick days or hours and be hourly. Send FREQ=DAILY with BYHOUR.")
	case option.Interval > longestInterval:
		return fault.Invalid("repeat", "needs an interval from 1 to %d.", longestInterval)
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
