// Package phrasetest is the table of phrases that each caller of the grammar is held to.
package phrasetest

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"time"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
)

//go:embed phrases.txt
var table string

// Now is when the phrases are read.
var Now = time.Date(2027, time.March, 10, 0, 0, 0, 0, time.UTC)

// Unread is the result of a phrase that is left as it was.
const Unread = "-"

// Case is a phrase and its result, in the form that Result gives.
type Case struct {
	Phrase, Language, Want string
	IsRepeat               bool
}

var language = regexp.MustCompile(`^([a-z]{2}(?:_[A-Z]{2})?): `)

// Cases returns those for a caller: quick, repeat or todoist.
func Cases(caller string) (cases []Case) {
	for row := range strings.Lines(table) {
		cells := strings.Split(strings.TrimSpace(row), " | ")
		if len(cells) < 2 {
			continue
		}
		each := Case{Want: cells[1], IsRepeat: strings.HasPrefix(cells[1], "~")}
		if found := language.FindStringSubmatch(row); found != nil {
			each.Language, cells[0] = found[1], cells[0][len(found[0]):]
		}
		for _, cell := range cells[2:] {
			if own, isOwn := strings.CutPrefix(cell, caller+"="); isOwn {
				each.Want = own
			}
		}
		each.Want = strings.TrimPrefix(each.Want, "~")
		for each.Phrase = range strings.SplitSeq(cells[0], " ; ") {
			if each.Language == "" || caller == "todoist" {
				cases = append(cases, each)
			}
		}
	}
	return cases
}

// Result describes a task that is scheduled on a day or at a time in UTC. One that repeats is completed on time, twice.
func Result(scheduledAt *string, minutes *int, rule *string) string {
	var schedule repeat.Dates
	if scheduledAt != nil {
		if schedule.ScheduledOn = dates.Day(*scheduledAt); schedule.ScheduledOn == nil {
			at, _ := dates.Instant("", *scheduledAt, time.UTC)
			schedule.ScheduledAt = &at
		}
	} else if rule == nil {
		return Unread
	}
	var (
		series repeat.Series
		listed []string
		err    error
	)
	if rule != nil {
		series, schedule, err = repeat.Begin(*rule, schedule, time.UTC, Now)
	}
	for goesOn := true; err == nil && goesOn && len(listed) < 3; {
		at, layout := schedule.ScheduledOn, time.DateOnly
		if at == nil {
			at, layout = schedule.ScheduledAt, "2006-01-02T15:04"
		}
		if listed = append(listed, strings.TrimPrefix(at.Format(layout), "2027-")); minutes != nil && len(listed) == 1 {
			listed[0] += fmt.Sprint("+", *minutes)
		}
		if goesOn = rule != nil; goesOn {
			series, schedule, goesOn, err = series.Next(schedule, *at)
		}
	}
	if err != nil {
		return Unread
	}
	return strings.Join(listed, " ")
}
