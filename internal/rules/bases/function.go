package bases

import (
	"html"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// callable is a function or a method, and how many arguments it takes. Given values of the wrong type, it returns null.
type callable struct {
	least, most int
	run         func(q *Query, args arguments) Value
	// lazily is run in its place by those that choose what to evaluate.
	lazily func(q *Query, args []*node) Value
}

// arguments start with a method's receiver.
type arguments []Value

// at is null for one that was left out.
func (a arguments) at(i int) Value {
	if i < len(a) {
		return a[i]
	}
	return nil
}

func (a arguments) text(i int) string { return Text(a.at(i)) }

// whole returns a whole number within bounds that no text or list reaches.
func (a arguments) whole(i, otherwise int) int {
	if number, is := numberOf(a.at(i)); is {
		return int(max(-1e9, min(1e9, number)))
	}
	return otherwise
}

func (q *Query) call(called callable, args []*node) Value {
	if called.lazily != nil {
		return called.lazily(q, args)
	}
	values := listFrom(args, q.evaluate)
	if q.Err != nil {
		return nil
	}
	return called.run(q, values)
}

const many = 1000

// functions and methods are filled by init, since some of them evaluate expressions, which looks them up.
var functions, methods map[string]callable

func takes(least, most int, run func(*Query, arguments) Value) callable {
	return callable{least: least, most: most, run: run}
}

func init() {
	methods = allMethods()
	asText := takes(1, 1, func(_ *Query, a arguments) Value { return a.text(0) })
	functions = map[string]callable{
		"if": {least: 2, most: 3, lazily: func(q *Query, args []*node) Value {
			if IsTruthy(q.evaluate(args[0])) {
				return q.evaluate(args[1])
			} else if len(args) > 2 {
				return q.evaluate(args[2])
			}
			return nil
		}},
		"not":    takes(1, 1, func(_ *Query, a arguments) Value { return !IsTruthy(a[0]) }),
		"empty":  takes(1, 1, func(_ *Query, a arguments) Value { return isEmpty(a[0]) }),
		"list":   takes(1, 1, func(_ *Query, a arguments) Value { return append([]Value{}, ListOf(a[0])...) }),
		"now":    takes(0, 0, func(q *Query, _ arguments) Value { return Date{q.Now, true} }),
		"today":  takes(0, 0, func(q *Query, _ arguments) Value { return Date{Time: q.Now}.day() }),
		"random": takes(0, 0, func(*Query, arguments) Value { return rand.Float64() }),
		"date":   takes(1, 1, func(q *Query, a arguments) Value { return orNull(dateOf(a[0], q.Now.Location())) }),
		"file":   takes(1, 1, func(q *Query, a arguments) Value { return fileValue(q.FileOf(a[0])) }),
		"image":  takes(1, 1, func(_ *Query, a arguments) Value { return orNull(Image{a[0]}, !isEmpty(a[0])) }),
		"link":   takes(1, 2, makeLink),
		"number": takes(1, 1, toNumber),
		"max":    takes(1, many, func(_ *Query, a arguments) Value { return ofNumbers(a, slices.Max) }),
		"min":    takes(1, many, func(_ *Query, a arguments) Value { return ofNumbers(a, slices.Min) }),

		"duration":   takes(1, 1, func(_ *Query, a arguments) Value { return orNull(durationOf(a[0])) }),
		"escapeHTML": takes(1, 1, func(_ *Query, a arguments) Value { return html.EscapeString(a.text(0)) }),
		// A note's text stays text.
		"html": asText, "icon": asText,
	}
}

func orNull[T any](value T, is bool) Value {
	if !is {
		return nil
	}
	return value
}

func makeLink(_ *Query, a arguments) Value {
	link, isLink := a[0].(Link)
	if file, isFile := a[0].(*File); isFile {
		link = linkTo(file)
	} else if !isLink {
		link = linkFrom(a.text(0))
	}
	if len(a) > 1 {
		link.Shown = a.text(1)
	}
	return orNull(link, link.Target != "")
}

func toNumber(_ *Query, a arguments) Value {
	switch value := a[0].(type) {
	case Date:
		return float64(value.UnixMilli())
	case bool:
		return map[bool]float64{true: 1}[value]
	case string:
		return orNull(numberOf(strings.TrimSpace(value)))
	default:
		return orNull(numberOf(value))
	}
}

// ofNumbers passes over the values that are no numbers. It is null if that leaves none.
func ofNumbers(values []Value, reduce func([]float64) float64) Value {
	var numbers []float64
	for _, each := range flatten(values) {
		if number, is := numberOf(each); is {
			numbers = append(numbers, number)
		}
	}
	if numbers == nil {
		return nil
	}
	return finite(reduce(numbers))
}

func flatten(list []Value) []Value {
	flat := []Value{}
	for _, item := range list {
		if inner, isList := item.([]Value); isList {
			flat = append(flat, flatten(inner)...)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func sum(numbers []float64) (total float64) {
	for _, each := range numbers {
		total += each
	}
	return total
}

func mean(numbers []float64) float64 { return sum(numbers) / float64(len(numbers)) }

func median(numbers []float64) float64 {
	slices.Sort(numbers)
	return (numbers[len(numbers)/2] + numbers[(len(numbers)-1)/2]) / 2
}

func deviation(numbers []float64) float64 {
	middle := mean(numbers)
	for i, each := range numbers {
		numbers[i] = (each - middle) * (each - middle)
	}
	return math.Sqrt(mean(numbers))
}
