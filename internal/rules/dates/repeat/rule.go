package repeat

import (
	"iter"
	"slices"
	"time"

	"github.com/teambition/rrule-go"
)

// rule is all the occurrences of some RRULEs. Most series have one.
type rule struct {
	parts []part
	// workdays is above 1 if only every so many of the working days from start count.
	workdays int
	start    time.Time
}

func (s Series) ruleFrom(start time.Time, options []rrule.ROption) rule {
	r := rule{workdays: s.Workdays, start: start}
	for _, option := range options {
		r.parts = append(r.parts, s.partFrom(start, option))
	}
	return r
}

func (r rule) isSimple() bool { return len(r.parts) == 1 && r.workdays <= 1 }

func (r rule) isHourly() bool { return r.parts[0].Freq == rrule.HOURLY }

// after yields the occurrences past floor, in order.
func (r rule) after(floor time.Time) iter.Seq[time.Time] {
	if r.isSimple() {
		return r.parts[0].after(floor)
	}
	return func(yield func(time.Time) bool) {
		for {
			var next []time.Time
			for _, each := range r.parts {
				if slot, found := firstOf(each.after(floor)); found {
					next = append(next, slot)
				}
			}
			if next == nil {
				return
			}
			floor = slices.MinFunc(next, time.Time.Compare)
			if (workdaysUpTo(floor)-workdaysUpTo(r.start))%max(1, r.workdays) == 0 && !yield(floor) {
				return
			}
		}
	}
}

// workdaysUpTo counts them from a Monday long ago.
func workdaysUpTo(wall time.Time) int {
	days := int((dayOf(wall).Unix() - time.Date(1, time.January, 1, 0, 0, 0, 0, time.UTC).Unix()) / secondsInDay)
	return days/7*5 + min(days%7, 4)
}

func firstOf(slots iter.Seq[time.Time]) (first time.Time, found bool) {
	for first = range slots {
		return first, true
	}
	return first, false
}

// count returns how many occurrences lie past floor and up to last. It may stop once it has enough.
func (r rule) count(floor, last time.Time, enough int) (found int) {
	if r.isSimple() {
		return r.parts[0].count(floor, last, enough)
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
func (r rule) timesInDay() (most int) {
	for _, each := range r.parts {
		if most = max(most, each.timesInDay()); !slices.Equal(each.Byhour, r.parts[0].Byhour) || !slices.Equal(each.Byminute, r.parts[0].Byminute) {
			return len(r.parts) * mostInDay
		}
	}
	return most
}

// spent returns the last moment that a task in a slot covers. A rule with one time a day gives no day two tasks.
func (r rule) spent(slot time.Time) time.Time {
	if r.timesInDay() > 1 {
		return slot
	}
	return endOfDay(slot)
}

// missed returns the last occurrence that is past catching up with, for a task that is completed at a wall time.
// One that comes once a day is there to be done all that day.
func (r rule) missed(wall time.Time) time.Time {
	if r.timesInDay() > 1 {
		return wall
	}
	return dayOf(wall).Add(-time.Second)
}
