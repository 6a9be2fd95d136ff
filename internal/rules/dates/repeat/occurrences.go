package repeat

import (
	"iter"
	"time"

	"github.com/teambition/rrule-go"

	"beryl/internal/rules/dates"
)

// lastSlot leaves a year in which a task's other dates can lie.
var lastSlot = dates.Latest.AddDate(-1, 0, 0)

// part is an RRULE with all that it would take from its start spelt out, so that it can be entered at any time.
type part struct{ rrule.ROption }

// partFrom leaves out COUNT, which the series keeps track of.
func (s Series) partFrom(start time.Time, option rrule.ROption) part {
	const shortestMonth = 28
	option.Dtstart, option.Count, option.Interval = start, 0, max(1, option.Interval)
	if option.Until.IsZero() || option.Until.After(lastSlot) {
		option.Until = lastSlot
	}
	picksDays := len(option.Bymonthday)+len(option.Byyearday)+len(option.Byweekno)+len(option.Byweekday) > 0
	if option.Freq > rrule.MONTHLY || picksDays {
		return part{option}
	}
	if option.Freq == rrule.YEARLY && option.Bymonth == nil {
		option.Bymonth = []int{int(start.Month())}
	}
	if option.Bymonthday = []int{start.Day()}; s.Clamps && start.Day() > shortestMonth {
		option.Bysetpos = []int{-1}
		for day := shortestMonth; day < start.Day(); day++ {
			option.Bymonthday = append(option.Bymonthday, day)
		}
	}
	return part{option}
}

// after yields the occurrences past floor. Its cost does not depend on how long ago the rule started.
func (r part) after(floor time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		r.Dtstart = r.entryBefore(floor)
		entered, err := rrule.NewRRule(r.ROption)
		if err != nil { // parse has checked it
			return
		}
		following := entered.Iterator()
		for slot, more := following(); more && (!slot.After(floor) || yield(slot)); {
			slot, more = following()
		}
	}
}

// entryBefore moves the start on by whole intervals. It stops one short of floor, since the rule's first period is cut off at its start.
func (r part) entryBefore(floor time.Time) time.Time {
	start := r.Dtstart
	if step, isFixed := r.periodInSeconds(); isFixed {
		return time.Unix(start.Unix()+max(0, (floor.Unix()-start.Unix())/step-1)*step, 0).UTC()
	}
	step := r.Interval
	if r.Freq == rrule.YEARLY {
		step *= 12
	}
	passed := (floor.Year()-start.Year())*12 + int(floor.Month()-start.Month())
	if skipped := (passed/step - 1) * step; skipped > 0 {
		return start.AddDate(0, 0, 1-start.Day()).AddDate(0, skipped, 0)
	}
	return start
}

func (r part) periodInSeconds() (seconds int64, isFixed bool) {
	unit := map[rrule.Frequency]int64{rrule.HOURLY: secondsInHour, rrule.DAILY: secondsInDay, rrule.WEEKLY: 7 * secondsInDay}[r.Freq]
	return unit * int64(r.Interval), unit > 0
}

// count returns how many occurrences lie past floor and up to last. It may stop once it has enough.
func (r part) count(floor, last time.Time, enough int) (found int) {
	picks := len(r.Byweekday) + len(r.Bymonthday) + len(r.Byyearday) + len(r.Byweekno) + len(r.Bymonth) + len(r.Bysetpos) + len(r.Byhour) + len(r.Byminute)
	if step, isFixed := r.periodInSeconds(); isFixed && (picks == 0 || r.Freq == rrule.HOURLY) { // one in each period
		if first, goesOn := firstOf(r.after(floor)); goesOn && !first.After(last) {
			return int((last.Unix()-first.Unix())/step) + 1
		}
		return 0
	}
	perDay := r.timesInDay()
	if firstWhole, lastWhole := endOfDay(floor), dayOf(last).Add(-time.Second); perDay > 1 && r.Bysetpos == nil && firstWhole.Before(lastWhole) {
		once := r
		once.Byhour, once.Byminute, once.Bysecond = []int{23}, []int{59}, []int{59}
		return r.count(floor, firstWhole, enough) + perDay*once.count(firstWhole, lastWhole, enough/perDay+1) + r.count(lastWhole, last, enough)
	}
	for slot := range r.after(floor) {
		if slot.After(last) || found >= enough {
			break
		}
		found++
	}
	return found
}

// timesInDay is the most occurrences that a day can have.
func (r part) timesInDay() int {
	if r.Freq == rrule.HOURLY {
		return secondsInDay / secondsInHour
	}
	return max(1, len(r.Byhour)) * max(1, len(r.Byminute))
}
