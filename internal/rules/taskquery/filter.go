package taskquery

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"beryl/internal/base/textfold"
)

const dayNames = "due|scheduled|start|created|done|cancelled|happens"

var (
	fixed = map[string]filter{
		"done":              (*Task).isDone,
		"not done":          not((*Task).isDone),
		"is recurring":      func(t *Task) bool { return t.Repeats },
		"is not recurring":  func(t *Task) bool { return !t.Repeats },
		"exclude sub-items": func(t *Task) bool { return !t.IsNested },
	}
	hasTags    = regexp.MustCompile(`^(has|no) tags?$`)
	hasDay     = regexp.MustCompile(`^(has|no) (` + dayNames + `) date$`)
	onDay      = regexp.MustCompile(`^(starts|` + dayNames + `) (?:(?:on|in) or (before|after) |(before|after) |on |in )?(.+)$`)
	byPriority = regexp.MustCompile(`^priority(?: is)?(?: (above|below|not))? (\w+)$`)
	byStatus   = regexp.MustCompile(`^status\.type is (not )?(\w+)$`)
	including  = regexp.MustCompile(`(?i)^([\w.]+) (?:includes?|(do(?:es)? not) include) (.+)$`)
	matching   = regexp.MustCompile(`(?i)^([\w.]+) regex (?:matches|(does not) match) /(.*)/([imsu]*)$`)
)

func not(passes filter) filter { return func(t *Task) bool { return !passes(t) } }

// filter returns nil for a line that is none.
func (q *Query) filter(line string) filter {
	lower := strings.ToLower(line)
	if found := hasTags.FindStringSubmatch(lower); found != nil {
		return func(t *Task) bool { return len(t.Tags) > 0 == (found[1] == "has") }
	} else if found := hasDay.FindStringSubmatch(lower); found != nil {
		return func(t *Task) bool { return len(t.days(found[2])) > 0 == (found[1] == "has") }
	} else if found := onDay.FindStringSubmatch(lower); found != nil {
		return q.dayFilter(found[1], found[2], found[3], found[4])
	} else if found := byPriority.FindStringSubmatch(lower); found != nil && slices.Contains(priorities, found[2]) {
		wanted := slices.Index(priorities, found[2])
		return func(t *Task) bool {
			return map[string]bool{"": t.priority() == wanted, "not": t.priority() != wanted, "above": t.priority() < wanted, "below": t.priority() > wanted}[found[1]]
		}
	} else if found := byStatus.FindStringSubmatch(lower); found != nil && slices.Contains(statusTypes, strings.ToUpper(found[2])) {
		return func(t *Task) bool { return strings.EqualFold(t.statusType(), found[2]) == (found[1] == "") }
	} else if found := including.FindStringSubmatch(line); found != nil {
		sought := textfold.Case(found[3])
		return textFilter(found[1], found[2] == "", func(text string) bool { return strings.Contains(textfold.Case(text), sought) })
	} else if found := matching.FindStringSubmatch(line); found != nil {
		if pattern, err := regexp.Compile("(?" + strings.ReplaceAll(found[4], "u", "") + ":" + found[3] + ")"); err == nil {
			return textFilter(found[1], found[2] == "", pattern.MatchString)
		}
	}
	return fixed[lower]
}

func textFilter(name string, wanted bool, matches func(string) bool) filter {
	name = strings.ToLower(name)
	if _, isKnown := (&Task{Box: "[ ]"}).texts(name); !isKnown {
		return nil
	}
	return func(t *Task) bool {
		texts, _ := t.texts(name)
		return slices.ContainsFunc(texts, matches) == wanted
	}
}

// dayFilter lets a task with no start pass any filter on that, as the plugin does.
func (q *Query) dayFilter(name, orSide, side, when string) filter {
	first, last, isUnderstood := q.span(when)
	if !isUnderstood || name == "start" {
		return nil
	}
	from, to := first.Format(time.DateOnly), last.Format(time.DateOnly)
	fits := map[[2]string]func(string) bool{
		{}:             func(day string) bool { return from <= day && day <= to },
		{"", "before"}: func(day string) bool { return day < from },
		{"", "after"}:  func(day string) bool { return day > to },
		{"before", ""}: func(day string) bool { return day <= to },
		{"after", ""}:  func(day string) bool { return day >= from },
	}[[2]string{orSide, side}]
	return func(t *Task) bool {
		if name == "starts" {
			return !slices.ContainsFunc(t.days("start"), func(day string) bool { return !fits(day) })
		}
		return slices.ContainsFunc(t.days(name), fits)
	}
}

// operators bind ever tighter.
var operators = []struct {
	word string
	join func(a, b bool) bool
}{{"OR", func(a, b bool) bool { return a || b }}, {"AND", func(a, b bool) bool { return a && b }}, {"XOR", func(a, b bool) bool { return a != b }}}

// expression reads a filter, or some in round brackets that are joined by AND, OR, XOR and NOT. It returns nil for any other line.
func (q *Query) expression(line string, depth int) filter {
	const deepest = 100
	line = strings.TrimSpace(line)
	operand, isNegated := strings.CutPrefix(line, "NOT")
	if depth > deepest || !strings.HasPrefix(strings.TrimSpace(operand), "(") {
		return q.filter(line)
	}
	for _, operator := range operators {
		if before, after, has := cutOutsideBrackets(line, operator.word); has {
			left, right := q.expression(before, depth+1), q.expression(after, depth+1)
			if left == nil || right == nil {
				return nil
			}
			return func(t *Task) bool { return operator.join(left(t), right(t)) }
		}
	}
	if !isNegated && strings.HasSuffix(line, ")") {
		return q.expression(line[1:len(line)-1], depth+1)
	} else if !isNegated {
		return nil
	} else if passes := q.expression(operand, depth+1); passes != nil {
		return not(passes)
	}
	return nil
}

func cutOutsideBrackets(line, word string) (before, after string, has bool) {
	open := 0
	for at, r := range line {
		switch r {
		case '(':
			open++
		case ')':
			if open--; open == 0 && strings.HasPrefix(strings.TrimLeft(line[at+1:], " "), word) {
				return line[:at+1], strings.TrimLeft(line[at+1:], " ")[len(word):], true
			}
		}
	}
	return "", "", false
}
