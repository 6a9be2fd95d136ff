// Package phrase is the one grammar for days, times, spans and repeats as people write them.
// A phrase is read whole or not at all.
package phrase

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
)

// Dialect is what the same words mean to one caller. The zero value is English in a task's repeat.
type Dialect struct {
	// Language is a code such as de or pt_BR. English is understood beside it.
	Language string
	// MonthFirst is which way round 3/4 is, if that is known.
	MonthFirst *bool
	// HasDays is true if a phrase may be a single day, so that a repeat must say "every".
	HasDays bool
	// IsTyped is for the end of a task's title. "At 3" is then the afternoon, and Tom is a name.
	IsTyped bool
	// IsTodoist takes the meanings in Todoist's help where they are not Beryl's. The phrase may be old, so a day with no year may have passed.
	IsTodoist bool
}

// Clock is a time of day, in minutes from midnight.
type Clock int

const hour, day = 60, 24 * 60

func (c Clock) String() string { return fmt.Sprintf("%d:%02d", c/hour, c%hour) }

// ClockOf returns the time of day that a time shows.
func ClockOf(t time.Time) Clock { return Clock(t.Hour()*hour + t.Minute()) }

// On returns the wall time on a day, in UTC as dates.Wall gives it.
func (c Clock) On(day time.Time) time.Time { return day.Add(time.Duration(c) * time.Minute) }

// When is all that a phrase says. Days are midnights in UTC.
type When struct {
	// Day is the task's, or the first of its repeat. With Clock it is a wall time. Without Day, Clock may be past midnight.
	Day   *time.Time
	Clock *Clock
	// Moment is the same as an instant, for a phrase that counts hours from now.
	Moment   *time.Time
	Minutes  int
	Deadline *time.Time
	Repeat   *Rule
	// IsNoDate is true of "no date", GuessesYear of a day that names none, and GuessesStart if Day is not the phrase's own.
	IsNoDate, GuessesYear, GuessesStart bool
	// Parts say which bytes of the phrase gave what. Together they hold every word.
	Parts []Part
}

// Part is a stretch of a phrase.
type Part struct {
	Field      Field
	Start, End int
}

// Field is the argument of a task that a part gives.
type Field string

// The fields.
const (
	Schedule Field = "scheduled_at"
	Duration Field = "duration_minutes"
	Deadline Field = "due_on"
	Repeat   Field = "repeat"
)

// These, like every error of Read, go on from the phrase as the subject of a sentence.
var (
	ErrDayOrMonth  = errors.New("has a day and a month that could be either way round")
	errAmbiguous   = errors.New("can be read in more than one way")
	errNoSuchDay   = errors.New("names a day that does not exist")
	errNotHowOften = errors.New("does not say how often")
)

// Read reads a whole phrase. now is in the zone of whoever wrote it.
func Read(text string, dialect Dialect, now time.Time) (When, error) {
	p := &parser{Dialect: dialect, tokens: tokenize(text, dialect), looksBack: dialect.IsTodoist, now: now, today: dates.DayOf(now, now.Location())}
	if p.floor = p.today; !dialect.HasDays || p.announcesRepeat() {
		p.draft = &draft{}
	}
	for p.skip(",", "and"); p.at < len(p.tokens); p.skip(",", "and") {
		start := p.at
		field := p.part()
		if p.failure != nil {
			return When{}, p.failure
		} else if field == "" {
			return When{}, fmt.Errorf("cannot be read from %s on", fault.Excerpt(text[p.tokens[start].start:]))
		}
		p.mark(field, p.tokens[p.at-1].end)
	}
	if strings.Count(text, "(") != strings.Count(text, ")") {
		return When{}, errors.New("is a part of something in brackets")
	} else if err := p.finish(); err != nil {
		return When{}, err
	}
	p.when.Parts[len(p.when.Parts)-1].End = len(text)
	return p.when, nil
}

// part reads the next part, and returns "" if there is none that has not been read already.
func (p *parser) part() Field {
	switch {
	case p.HasDays && p.try(p.deadline):
		return Deadline
	case p.draft != nil && p.try(p.repeatPart):
		return Repeat
	case p.HasDays && p.try(p.duration):
		return Duration
	case p.try(p.timePart), p.try(p.dayPart):
		if p.draft != nil {
			return Repeat
		}
		return Schedule
	default:
		return ""
	}
}

// mark adds a part that goes from the last one's end. A repeat's words are one part.
func (p *parser) mark(field Field, end int) {
	parts := p.when.Parts
	switch last := len(parts) - 1; {
	case last < 0:
		p.when.Parts = []Part{{field, 0, end}}
	case parts[last].Field == field:
		parts[last].End = end
	default:
		p.when.Parts = append(p.when.Parts, Part{field, parts[last].End, end})
	}
}

func (p *parser) finish() (err error) {
	switch {
	case p.draft != nil:
		p.when.Repeat, err = p.finishRule()
	case p.when.Parts == nil:
		err = errors.New("is empty")
	case p.IsTyped && !slices.ContainsFunc(p.tokens, token.isTelling):
		err = errors.New("may be a part of the title")
	default:
		err = p.finishTime()
	}
	for _, named := range []*time.Time{p.when.Day, p.when.Deadline, optional.Or(Rule{}, p.when.Repeat).Until} {
		if named != nil && (named.Year() < dates.FirstYear || named.Year() > dates.LastYear) {
			return errNoSuchDay
		}
	}
	return err
}
