package repeat

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/teambition/rrule-go"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
)

var (
	week  = []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}
	units = map[string]rrule.Frequency{"hour": rrule.HOURLY, "day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY, "year": rrule.YEARLY}

	synonyms = map[string]string{
		"hourly": "hour", "daily": "day", "everyday": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year",
		"fortnight": "2 week", "fortnightly": "2 week", "quarter": "3 month", "quarterly": "3 month",
		"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
		"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "last": "-1st",
		"noon": "12:00", "midnight": "0:00", "workday": "weekday", "workdays": "weekday",
		"every": "", "each": "", "on": "", "the": "", "in": "", "and": "", "&": "", "once": "", "per": "",
	}
	// timesOfDay are the hours that these words stand for, unless a time follows.
	timesOfDay = map[string]int{"morning": 9, "afternoon": 14, "evening": 19, "night": 22}

	businessDay = regexp.MustCompile(`(?:business|working|work) days?`)
	dayRange    = regexp.MustCompile(`([a-z]{3,9}) *(?:[-–]| to | through ) *([a-z]{3,9})`)
	meridiem    = regexp.MustCompile(`(\d) *([ap])\.?m\b\.?`)
	number      = regexp.MustCompile(`^(-1|\d{1,4})(st|nd|rd|th)?$`)
	clock       = regexp.MustCompile(`^(\d{1,2})(?:[:.](\d\d))?([ap]m)?$`)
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
	// usualHour comes from a word such as evening.
	usualHour int
	// excepting is true after "except", where days are taken out.
	excepting bool
	lasts     span
}

// span is how long a series goes on from its first occurrence.
type span struct{ years, months, days int }

func readEnglish(text string) (rrule.ROption, span, error) {
	var words []string
	text = dayRange.ReplaceAllStringFunc(businessDay.ReplaceAllString(text, "weekday"), spellRange)
	for word := range strings.FieldsFuncSeq(meridiem.ReplaceAllString(text, "$1${2}m"), func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '/' }) {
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
			return s.option, s.lasts, unclear("cannot be read from %s on.", fault.Excerpt(strings.Join(words, " ")))
		}
		words = words[taken:]
	}
	err := s.finish()
	return s.option, s.lasts, err
}

// spellRange turns "mon-wed" into "mon tue wed", and leaves any other pair of words.
func spellRange(found string) string {
	ends := dayRange.FindStringSubmatch(found)
	first, last := dayNamed(ends[1]), dayNamed(ends[2])
	if first < 0 || last < 0 {
		return found
	}
	days := []string{nameOfDay(last)}
	for day := first; day != last; day = (day + 1) % len(week) {
		days = append(days, nameOfDay(day))
	}
	return strings.Join(days, " ")
}

func nameOfDay(day int) string { return strings.ToLower(time.Weekday((day + 1) % len(week)).String()) }

func dayNamed(word string) int {
	return slices.IndexFunc(week, func(day rrule.Weekday) bool { return abbreviates(strings.TrimSuffix(word, "s"), nameOfDay(day.Day())) })
}

func unclear(format string, args ...any) error {
	return fault.Invalid("repeat", format+` Send an RRULE, or English such as "every weekday at 9:30", "every 3rd friday", `+
		`"every 15th until YYYY-MM-DD", "daily for 10 days" or "every 2 weeks when done". scheduled_at sets the first one.`, args...)
}

// read returns how many words it could use.
func (s *sentence) read(words []string) int {
	word, option := words[0], &s.option
	switch parts := number.FindStringSubmatch(word); {
	case word == "at":
		s.atTime = true
	case word == "of":
		s.takeMonthDays()
	case word == "for":
		return s.readLength(words[1:])
	case word == "except" && !s.excepting:
		if s.excepting = true; option.Byweekday == nil && s.hasUnit && option.Freq == rrule.DAILY {
			option.Byweekday = slices.Clone(week)
		}
	case timesOfDay[strings.TrimSuffix(word, "s")] > 0:
		s.usualHour = timesOfDay[strings.TrimSuffix(word, "s")]
	case word == "other":
		option.Interval = 2
	case word == "until" && len(words) > 1 && dates.Day(words[1]) != nil:
		option.Until = endOfDay(*dates.Day(words[1]))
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

// readLength reads what follows "for".
func (s *sentence) readLength(words []string) int {
	if len(words) < 2 {
		return 0
	}
	count, _ := strconv.Atoi(words[0])
	if words[1] == "times" {
		return 1
	}
	s.lasts = map[string]span{"day": {days: count}, "week": {days: len(week) * count}, "month": {months: count}, "year": {years: count}}[strings.TrimSuffix(words[1], "s")]
	if count < 1 || count > 1000 || s.lasts == (span{}) {
		return 0
	}
	return 3
}

func isUnit(word string) bool {
	_, is := units[strings.TrimSuffix(word, "s")]
	return is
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
	case s.usualHour > 0:
		option.Freq = rrule.DAILY
	default:
		return unclear("does not say how often.")
	}
	if s.excepting && (inMonth || option.Bymonth != nil) || inMonth && option.Freq > rrule.MONTHLY || option.Bymonthday != nil && option.Byweekday != nil ||
		inMonth && option.Freq == rrule.YEARLY && option.Bymonth == nil || len(option.Bymonth) > 1 && len(option.Bymonthday) > 1 ||
		counted && slices.ContainsFunc(option.Byweekday, func(day rrule.Weekday) bool { return day.N() == 0 && option.Bysetpos == nil }) {
		return unclear("can be read in more than one way.")
	}
	if s.times == nil && s.usualHour > 0 {
		s.times = [][2]int{{s.usualHour, 0}}
	}
	for _, at := range s.times {
		if option.Byhour, option.Byminute = append(option.Byhour, at[0]), []int{at[1]}; at[1] != s.times[0][1] {
			return unclear("has times whose minutes differ, which takes a task for each.")
		}
	}
	return nil
}
