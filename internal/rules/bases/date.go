package bases

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var dateLayouts = []string{time.DateOnly, "2006-01-02T15:04:05", "2006-01-02T15:04", time.RFC3339}

// dateOf takes a date, or a text or a link that is one in ISO 8601.
func dateOf(value Value, zone *time.Location) (Date, bool) {
	switch value := value.(type) {
	case Date:
		return value, true
	case Link:
		return dateOf(value.Target, zone)
	case string:
		if len(value) < len(time.DateOnly) || value[4] != '-' || value[7] != '-' {
			return Date{}, false
		}
		for i, layout := range dateLayouts {
			if parsed, err := time.ParseInLocation(layout, strings.Replace(value, " ", "T", 1), zone); err == nil {
				return Date{parsed.In(zone), i > 0}, true
			}
		}
	}
	return Date{}, false
}

func (d Date) day() Date {
	return Date{Time: time.Date(d.Year(), d.Month(), d.Day(), 0, 0, 0, 0, d.Location())}
}

func (d Date) field(name string) Value {
	parts := map[string]int{
		"year": d.Year(), "month": int(d.Month()), "day": d.Day(), "hour": d.Hour(), "minute": d.Minute(), "second": d.Second(), "millisecond": d.Nanosecond() / 1e6,
	}
	if part, exists := parts[name]; exists {
		return float64(part)
	}
	return nil
}

// duration keeps months and days apart from milliseconds, since their lengths vary.
type duration struct{ months, days, millis float64 }

const (
	second = 1000.0
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	year   = 365.2425 * day
	month  = year / 12
)

var (
	durationForm = regexp.MustCompile(`^\s*([+-]?\d+(?:\.\d+)?)\s*([a-zA-Z]+)\s*`)
	units        = map[string]duration{
		"y": {months: 12}, "year": {months: 12}, "M": {months: 1}, "month": {months: 1}, "w": {days: 7}, "week": {days: 7}, "d": {days: 1}, "day": {days: 1},
		"h": {millis: hour}, "hour": {millis: hour}, "m": {millis: minute}, "minute": {millis: minute}, "s": {millis: second}, "second": {millis: second},
		"millisecond": {millis: 1},
	}
)

func unitNamed(name string) (duration, bool) {
	if len(name) > 1 {
		name = strings.TrimSuffix(name, "s")
	}
	unit, exists := units[name]
	return unit, exists
}

func durationOf(value Value) (total duration, is bool) {
	text, isText := value.(string)
	if !isText {
		total, is = value.(duration)
		return total, is
	}
	for text != "" {
		found := durationForm.FindStringSubmatch(text)
		if found == nil {
			return total, false
		}
		count, _ := strconv.ParseFloat(found[1], 64)
		unit, exists := unitNamed(found[2])
		if total, text, is = total.plus(unit.times(count)), text[len(found[0]):], exists; !exists {
			break
		}
	}
	return total, is
}

func (d duration) plus(other duration) duration {
	return duration{d.months + other.months, d.days + other.days, d.millis + other.millis}
}

func (d duration) times(n float64) duration { return duration{d.months * n, d.days * n, d.millis * n} }

func (d duration) milliseconds() float64 { return d.months*month + d.days*day + d.millis }

func (d duration) field(name string) Value {
	if unit, exists := unitNamed(name); exists {
		return finite(d.milliseconds() / unit.milliseconds())
	}
	return nil
}

// String gives the largest unit alone.
func (d duration) String() string {
	length := math.Abs(d.milliseconds())
	for _, name := range []string{"year", "month", "day", "hour", "minute"} {
		if count := math.Floor(length / units[name].milliseconds()); count == 1 {
			return "1 " + name
		} else if count > 1 {
			return fmt.Sprintf("%.0f %ss", count, name)
		}
	}
	return fmt.Sprintf("%.0f seconds", length/second)
}

// add makes the 31st the last day of a shorter month, as Obsidian does. It is null far outside any calendar.
func (d Date) add(by duration) Value {
	const farthest = 10_000 * year
	if !(math.Abs(by.months*month)+math.Abs(by.days*day)+math.Abs(by.millis) < farthest) {
		return nil
	}
	months, partOfMonth := math.Modf(by.months)
	days, partOfDay := math.Modf(by.days)
	moved := d.AddDate(0, int(months), 0)
	if moved.Day() != d.Day() {
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	millis := by.millis + partOfDay*day + partOfMonth*month
	return Date{time.UnixMilli(moved.AddDate(0, 0, int(days)).UnixMilli() + int64(millis)).In(d.Location()), d.HasTime || millis != 0}
}

func (d Date) since(earlier Date) duration {
	return duration{millis: float64(d.UnixMilli() - earlier.UnixMilli())}
}
