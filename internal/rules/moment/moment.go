// Package moment formats dates by the tokens of Moment.js, which Obsidian's settings, templates and Bases use.
package moment

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var token = regexp.MustCompile(`\[[^\]]*\]|YYYY|YY|GGGG|gggg|Q|M{1,4}|Do|D{1,4}|d{1,4}|[WwHhms]{1,2}|SSS|ZZ?|[AaEXx]`)

// layouts are the tokens that Go has too.
var layouts = map[string]string{
	"YYYY": "2006", "YY": "06", "MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1", "DD": "02", "D": "2", "DDDD": "002", "dddd": "Monday", "ddd": "Mon",
	"HH": "15", "hh": "03", "h": "3", "mm": "04", "m": "4", "ss": "05", "s": "5", "A": "PM", "a": "pm", "Z": "-07:00", "ZZ": "-0700",
}

// Format uses English names. What is in square brackets is copied.
func Format(t time.Time, format string) string {
	isoYear, isoWeek := t.ISOWeek()
	saturday := t.AddDate(0, 0, int(time.Saturday-t.Weekday())) // an English week belongs to the year in which it ends
	week := (saturday.YearDay()-1)/7 + 1
	numbers := map[string]int{
		"GGGG": isoYear, "WW": isoWeek, "W": isoWeek, "gggg": saturday.Year(), "ww": week, "w": week, "Q": (int(t.Month()) + 2) / 3,
		"DDD": t.YearDay(), "d": int(t.Weekday()), "E": (int(t.Weekday())+6)%7 + 1, "H": t.Hour(),
	}
	return token.ReplaceAllStringFunc(format, func(found string) string {
		if number, is := numbers[found]; is && len(found) == 2 {
			return fmt.Sprintf("%02d", number)
		} else if is {
			return strconv.Itoa(number)
		}
		switch found {
		case "Do":
			return fmt.Sprint(t.Day(), suffixOf(t.Day()))
		case "dd":
			return t.Format("Mon")[:2]
		case "SSS":
			return t.Format(".000")[1:]
		case "X":
			return fmt.Sprint(t.Unix())
		case "x":
			return fmt.Sprint(t.UnixMilli())
		}
		if layout, is := layouts[found]; is {
			return t.Format(layout)
		}
		return strings.TrimSuffix(strings.TrimPrefix(found, "["), "]")
	})
}

func suffixOf(day int) string {
	if day/10 == 1 || day%10 > 3 {
		return "th"
	}
	return []string{"th", "st", "nd", "rd"}[day%10]
}

var placeholder = regexp.MustCompile(`(?i)\{\{ *(title|date|time) *(?::([^}]*))?\}\}`)

// Fill replaces a template's {{title}}, {{date}} and {{time}}. The last two can name a format, as in {{date:dddd}}.
func Fill(template, title string, t time.Time) string {
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		switch name, format := strings.ToLower(parts[1]), strings.TrimSpace(parts[2]); {
		case name == "title":
			return title
		case format != "":
			return Format(t, format)
		case name == "date":
			return t.Format(time.DateOnly)
		default:
			return t.Format("15:04")
		}
	})
}
