package bases

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"beryl/internal/base/textfold"
	"beryl/internal/rules/moment"
)

// on makes a method of one type of receiver.
func on[T any](least, most int, run func(q *Query, receiver T, a arguments) Value) callable {
	return takes(least, most, func(q *Query, a arguments) Value {
		if receiver, is := a[0].(T); is {
			return run(q, receiver, a)
		}
		return nil
	})
}

// onText makes a method of any value that reads as a text.
func onText(least, most int, run func(q *Query, text string, a arguments) Value) callable {
	return takes(least, most, func(q *Query, a arguments) Value {
		if a[0] == nil {
			return nil
		}
		return run(q, a.text(0), a)
	})
}

func onNumber(most int, run func(number float64, digits int) Value) callable {
	return takes(0, most, func(_ *Query, a arguments) Value {
		if number, is := numberOf(a[0]); is {
			return run(number, max(0, min(20, a.whole(1, 0))))
		}
		return nil
	})
}

func allMethods() map[string]callable {
	all := map[string]callable{
		"isEmpty":  takes(0, 0, func(_ *Query, a arguments) Value { return isEmpty(a[0]) }),
		"isTruthy": takes(0, 0, func(_ *Query, a arguments) Value { return IsTruthy(a[0]) }),
		"isType":   takes(1, 1, func(_ *Query, a arguments) Value { return typeOf(a[0]) == strings.ToLower(a.text(1)) }),
		"toString": takes(0, 0, func(_ *Query, a arguments) Value { return a.text(0) }),

		"abs":   onNumber(0, func(n float64, _ int) Value { return math.Abs(n) }),
		"ceil":  onNumber(0, func(n float64, _ int) Value { return math.Ceil(n) }),
		"floor": onNumber(0, func(n float64, _ int) Value { return math.Floor(n) }),
		"round": onNumber(1, func(n float64, digits int) Value {
			return finite(math.Floor(n*math.Pow10(digits)+0.5) / math.Pow10(digits))
		}),

		"toFixed": onNumber(1, func(n float64, digits int) Value { return strconv.FormatFloat(n, 'f', digits, 64) }),

		"date":   on(0, 0, func(_ *Query, d Date, _ arguments) Value { return d.day() }),
		"time":   on(0, 0, func(_ *Query, d Date, _ arguments) Value { return d.Format(time.TimeOnly) }),
		"format": on(1, 1, func(_ *Query, d Date, a arguments) Value { return moment.Format(d.Time, a.text(1)) }),
		"relative": on(0, 0, func(q *Query, d Date, _ arguments) Value {
			if d.After(q.Now) {
				return "in " + d.since(Date{Time: q.Now}).String()
			}
			return d.since(Date{Time: q.Now}).String() + " ago"
		}),

		"keys": on(0, 0, func(_ *Query, o map[string]Value, _ arguments) Value { return listFrom(sortedKeys(o), itself) }),
		"values": on(0, 0, func(_ *Query, o map[string]Value, _ arguments) Value {
			return listFrom(sortedKeys(o), func(key string) Value { return o[key] })
		}),
		"matches": on(1, 1, func(q *Query, p pattern, a arguments) Value {
			return q.mayMatch(p, a.text(1)) && p.MatchString(a.text(1))
		}),
	}
	for _, more := range []map[string]callable{textMethods(), listMethods(), fileMethods()} {
		maps.Copy(all, more)
	}
	return all
}

// mayMatch spends what a search for a pattern can cost at worst.
func (q *Query) mayMatch(p pattern, text string) bool { return q.spend(len(text) * len(p.String())) }

func textMethods() map[string]callable {
	change := func(edit func(string) string) callable {
		return onText(0, 0, func(_ *Query, text string, _ arguments) Value { return edit(text) })
	}
	return map[string]callable{
		"lower": change(strings.ToLower), "upper": change(strings.ToUpper), "trim": change(strings.TrimSpace),
		"title":      change(func(text string) string { return cases.Title(language.Und, cases.NoLower).String(text) }),
		"startsWith": onText(1, 1, func(_ *Query, text string, a arguments) Value { return strings.HasPrefix(text, a.text(1)) }),
		"endsWith":   onText(1, 1, func(_ *Query, text string, a arguments) Value { return strings.HasSuffix(text, a.text(1)) }),
		"replace":    onText(2, 2, replace),
		"repeat": onText(1, 1, func(q *Query, text string, a arguments) Value {
			if count := max(0, a.whole(1, 0)); q.spend(count * len(text)) {
				return strings.Repeat(text, count)
			}
			return nil
		}),
		"split": onText(1, 2, func(q *Query, text string, a arguments) Value {
			var parts []string
			if p, isPattern := a[1].(pattern); isPattern && q.mayMatch(p, text) {
				parts = p.Split(text, -1)
			} else if q.spend(16 * strings.Count(text, a.text(1))) {
				parts = strings.Split(text, a.text(1))
			}
			return listFrom(parts[:max(0, min(len(parts), a.whole(2, len(parts))))], itself)
		}),
	}
}

func replace(q *Query, text string, a arguments) Value {
	p, isPattern := a[1].(pattern)
	with := a.text(2)
	switch {
	case !isPattern && q.spend(len(with)*strings.Count(text, a.text(1))):
		return strings.ReplaceAll(text, a.text(1), with)
	case !isPattern || !q.mayMatch(p, text):
		return nil
	}
	for group := range min(p.NumSubexp(), 9) { // or Go would take $1st for a group's name
		with = strings.ReplaceAll(with, "$"+strconv.Itoa(group+1), "${"+strconv.Itoa(group+1)+"}")
	}
	var replaced []byte
	copied := 0
	for _, at := range p.FindAllStringSubmatchIndex(text, map[bool]int{true: -1, false: 1}[p.isGlobal]) {
		if !q.spend(len(with) * (1 + at[1] - at[0])) {
			return nil
		}
		replaced, copied = p.ExpandString(append(replaced, text[copied:at[0]]...), with, text, at), at[1]
	}
	return string(replaced) + text[copied:]
}

func fileMethods() map[string]callable {
	hasLink := takes(1, 1, func(q *Query, a arguments) Value {
		file, wanted := q.FileOf(a[0]), a[1]
		if name, isName := wanted.(string); isName {
			wanted = linkFrom(name)
		}
		return file != nil && q.contains(q.fileField(file, "links"), wanted)
	})
	return map[string]callable{
		"asFile":  takes(0, 0, func(q *Query, a arguments) Value { return fileValue(q.FileOf(a[0])) }),
		"asLink":  takes(0, 1, makeLink),
		"hasLink": hasLink, "linksTo": hasLink,
		"hasProperty": on(1, 1, func(q *Query, file *File, a arguments) Value {
			all, _ := q.properties(file).(map[string]Value)
			return slices.ContainsFunc(sortedKeys(all), func(name string) bool { return strings.EqualFold(name, a.text(1)) })
		}),
		"hasTag": on(1, many, func(_ *Query, file *File, a arguments) Value {
			return slices.ContainsFunc(flatten(a[1:]), func(wanted Value) bool {
				return slices.ContainsFunc(file.Tags, func(tag string) bool { return isWithin(tag, strings.TrimPrefix(Text(wanted), "#")) })
			})
		}),
		"inFolder": on(1, 1, func(_ *Query, file *File, a arguments) Value {
			return strings.Trim(a.text(1), "/") == "" || isWithin(file.folder(), strings.Trim(a.text(1), "/"))
		}),
	}
}

// isWithin reports whether a tag or a folder is another, or nested in it.
func isWithin(inner, outer string) bool {
	return strings.HasPrefix(textfold.Case(inner)+"/", textfold.Case(outer)+"/")
}
