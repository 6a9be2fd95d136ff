package repeat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/teambition/rrule-go"

	"beryl/internal/fault"
	"beryl/internal/when"
)

var (
	week  = []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}
	units = map[string]rrule.Frequency{"hour": rrule.HOURLY, "day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY}

	synonyms = map[string]string{
		"hourly": "hour", "daily": "day", "everyday": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year",
		"fortnight": "2 week", "fortnightly": "2 week", "quarter": "3 month", "quarterly": "3 month",
		"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
		"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "last": "-1st",
		"noon": "12:00", "midnight": "0:00", "workday": "weekday", "workdays": "weekday",
		"every": "", "each": "", "on": "", "the": "", "of": "", "in": "", "and": "", "&": "", "for": "",
	}
	meridiem = regexp.MustCompile(`(\d) *([ap])\.?m\b\.?`)
	number   = regexp.MustCompile(`^(-1|\d{1,4})(st|nd|rd|th)?$`)
	clock    = regexp.MustCompile(`^(\d{1,2})(?:[:.](\d\d))?([ap]m)?$`)
)

// sentence gathers a rule from words such as "every 2 weeks on mon and thu at 9:30 until 2027-06-01".
type sentence struct {
	option  rrule.ROption
	hasUnit bool
	// numbers wait for the next word to say what they count. ordinal is true if the last was one.
	numbers []int
	ordinal bool
	// atTime is true from "at" on, where a bare number is an hour.
	atTime bool
	times  [][2]int
}

func readEnglish(text string) (rrule.ROption, error) {
	var words []string
	for word := range strings.FieldsFuncSeq(meridiem.ReplaceAllString(text, "$1${2}m"), func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		word = strings.TrimSuffix(word, ".")
		if synonym, has := synonyms[word]; has {
			word = synonym
		}
		words = append(words, strings.Fields(word)...)
	}
	var s sentence
	for len(words) > 0 {
		taken := s.read(words)
		if taken == 0 {
			return s.option, unclear("has %s where that means nothing.", fault.Excerpt(words[0]))
		}
		words = words[taken:]
	}
	return s.option, s.finish()
}

func unclear(format string, args ...any) error {
	return fault.Invalid("repeat", format+` Send an RRULE, or English such as "every weekday at 9:30", "every 3rd friday", `+
		`"every month on the 15th until 2027-12-31" or "every 2 weeks when done". scheduled_at sets the first one.`, args...)
}

// read returns how many words it could use.
func (s *sentence) read(words []string) int {
	word, option := words[0], &s.option
	switch parts := number.FindStringSubmatch(word); {
	case word == "at":
		s.atTime = true
	case word == "other":
		option.Interval = 2
	case word == "until" && len(words) > 1 && when.Day(words[1]) != nil:
		option.Until = endOfDay(*when.Day(words[1]))
		return 2
	case parts != nil && len(words) > 1 && words[1] == "times":
		if option.Count, _ = strconv.Atoi(parts[1]); option.Count < 1 {
			return 0
		}
		return 2
	case parts != nil && (!s.atTime || parts[2] != "" || len(words) > 1 && isUnit(words[1])):
		value, _ := strconv.Atoi(parts[1])
		s.numbers, s.ordinal = append(s.numbers, value), parts[2] != ""
	case !s.readTime(word) && !s.readUnit(strings.TrimSuffix(word, "s"), words[1:]) && !s.readDays(word) && !s.readMonth(word):
		return 0
	}
	return 1
}

func isUnit(word string) bool {
	_, is := units[strings.TrimSuffix(word, "s")]
	return is
}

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
	}
	s.times = append(s.times, [2]int{hour, minute})
	return hour < 24 && minute < 60
}

func (s *sentence) readUnit(word string, rest []string) bool {
	unit, isUnit := units[word]
	if !isUnit {
		return false
	}
	// In "the 1st day of the month" and "the 15th of every month" the number is a day, not an interval.
	if s.ordinal && len(s.numbers) > 0 {
		if unit == rrule.DAILY && (s.hasUnit || s.numbers[0] < 2 || slices.Contains(rest, "month")) {
			s.takeMonthDays()
			return true
		} else if unit == rrule.MONTHLY {
			s.takeMonthDays()
		}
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
	for i := range week {
		if name := time.Weekday((i + 1) % len(week)).String(); abbreviates(strings.TrimSuffix(word, "s"), name) {
			days = week[i : i+1]
		}
	}
	switch {
	case days == nil, len(s.numbers) > 0 && (!s.ordinal || slices.Contains(s.numbers, 0)):
		return false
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

// finish works out the frequency if no word gave it, and refuses parts that do not go together.
func (s *sentence) finish() error {
	s.takeMonthDays()
	option := &s.option
	counted := option.Bysetpos != nil || slices.ContainsFunc(option.Byweekday, func(day rrule.Weekday) bool { return day.N() != 0 })
	inMonth := counted || option.Bymonthday != nil
	switch {
	case s.hasUnit:
	case option.Bymonth != nil:
		option.Freq = rrule.YEARLY
	case inMonth:
		option.Freq = rrule.MONTHLY
	case option.Byweekday != nil:
		option.Freq = rrule.WEEKLY
	default:
		return unclear("does not say how often.")
	}
	if inMonth && option.Freq > rrule.MONTHLY || option.Bymonthday != nil && option.Byweekday != nil ||
		inMonth && option.Freq == rrule.YEARLY && option.Bymonth == nil || len(option.Bymonth) > 1 && len(option.Bymonthday) > 1 ||
		counted && slices.ContainsFunc(option.Byweekday, func(day rrule.Weekday) bool { return day.N() == 0 && option.Bysetpos == nil }) {
		return unclear("can be read in more than one way.")
	}
	for _, at := range s.times {
		if option.Byhour, option.Byminute = append(option.Byhour, at[0]), []int{at[1]}; at[1] != s.times[0][1] {
			return unclear("has times whose minutes differ, which takes a task for each.")
		}
	}
	return nil
}
