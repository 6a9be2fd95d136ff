package bases

import (
	"maps"
	"slices"
	"strings"
)

// contains finds an item in a list, and a part in a text. A lone link counts as a list of itself, and for a text also as its own text.
func (q *Query) contains(in, wanted Value) bool {
	switch in := in.(type) {
	case nil:
		return false
	case []Value:
		return slices.ContainsFunc(in, func(item Value) bool { return q.Err == nil && (q.equal(item, wanted) || isSameTag(item, wanted)) })
	case Link:
		part, isText := wanted.(string)
		return q.equal(in, wanted) || isText && strings.Contains(in.Target, part)
	default:
		return wanted != nil && strings.Contains(Text(in), Text(wanted))
	}
}

// isSameTag lets #a stand for the tag a.
func isSameTag(item, wanted Value) bool {
	a, isText := item.(string)
	b, wantsText := wanted.(string)
	return isText && wantsText && strings.TrimPrefix(a, "#") == strings.TrimPrefix(b, "#")
}

func onList(least, most int, run func(q *Query, list []Value, a arguments) Value) callable {
	return takes(least, most, func(q *Query, a arguments) Value { return run(q, slices.Clone(ListOf(a[0])), a) })
}

// onItems makes a method of both lists and texts, whose items are their characters.
func onItems(least, most int, run func(list []Value, a arguments) []Value) callable {
	return takes(least, most, func(q *Query, a arguments) Value {
		if text, isText := a[0].(string); isText && q.spend(16*len(text)) {
			return join(run(listFrom(strings.Split(text, ""), itself), a), "")
		}
		return run(slices.Clone(ListOf(a[0])), a)
	})
}

func listMethods() map[string]callable {
	statistic := func(reduce func([]float64) float64) callable {
		return onList(0, 0, func(_ *Query, list []Value, _ arguments) Value { return ofNumbers(list, reduce) })
	}
	return map[string]callable{
		"contains": takes(1, 1, func(q *Query, a arguments) Value { return q.contains(a[0], a[1]) }),
		"containsAny": takes(1, many, func(q *Query, a arguments) Value {
			return slices.ContainsFunc(flatten(a[1:]), func(wanted Value) bool { return q.contains(a[0], wanted) })
		}),
		"containsAll": takes(1, many, func(q *Query, a arguments) Value {
			return !slices.ContainsFunc(flatten(a[1:]), func(wanted Value) bool { return !q.contains(a[0], wanted) })
		}),
		"flat": onList(0, 0, func(_ *Query, list []Value, _ arguments) Value { return flatten(list) }),
		"join": onList(1, 1, func(q *Query, list []Value, a arguments) Value {
			if q.spend(len(list) * len(a.text(1))) {
				return join(list, a.text(1))
			}
			return nil
		}),
		"sort": onList(0, 0, func(_ *Query, list []Value, _ arguments) Value {
			slices.SortStableFunc(list, func(a, b Value) int { return keyOf(a).compare(keyOf(b)) })
			return list
		}),
		"unique": onList(0, 0, func(q *Query, list []Value, _ arguments) Value {
			unique := []Value{}
			for _, item := range list {
				if !q.contains(unique, item) {
					unique = append(unique, item)
				}
			}
			return unique
		}),
		"reverse": onItems(0, 0, func(list []Value, _ arguments) []Value { slices.Reverse(list); return list }),
		"slice":   onItems(1, 2, slice),

		"filter": {least: 1, most: 1, lazily: func(q *Query, args []*node) Value {
			kept := []Value{}
			q.each(args, nil, func(item, passes Value) {
				if IsTruthy(passes) {
					kept = append(kept, item)
				}
			})
			return kept
		}},
		"map": {least: 1, most: 1, lazily: func(q *Query, args []*node) Value {
			mapped := []Value{}
			q.each(args, nil, func(_, result Value) { mapped = append(mapped, result) })
			return mapped
		}},
		"reduce": {least: 2, most: 2, lazily: func(q *Query, args []*node) Value {
			return q.each(args, q.evaluate(args[2]), func(_, _ Value) {})
		}},

		"sum": statistic(sum), "mean": statistic(mean), "median": statistic(median), "stddev": statistic(deviation),
		"min": statistic(slices.Min), "max": statistic(slices.Max),
	}
}

func slice(list []Value, a arguments) []Value {
	bound := func(at int) int {
		if at < 0 {
			at += len(list)
		}
		return max(0, min(len(list), at))
	}
	start := bound(a.whole(1, 0))
	return list[start:max(start, bound(a.whole(2, len(list))))]
}

// each evaluates a method's argument for each item of its receiver, and returns the last result. acc is the result before.
func (q *Query) each(args []*node, acc Value, use func(item, result Value)) Value {
	list, outer := ListOf(q.evaluate(args[0])), q.locals
	defer func() { q.locals = outer }()
	q.locals = map[string]Value{}
	maps.Copy(q.locals, outer)
	for i := 0; i < len(list) && q.Err == nil; i++ {
		q.locals["value"], q.locals["index"], q.locals["acc"] = list[i], float64(i), acc
		acc = q.evaluate(args[1])
		use(list[i], acc)
	}
	return acc
}
