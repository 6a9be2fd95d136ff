package bases

import (
	"slices"
	"strings"
	"time"
)

// Hint is some ways in which a note can be found. Every note that passes a filter is found in one of them.
type Hint struct {
	// Spans are of terms, from the first of each to the second, both included.
	Spans [][2]string
	Tags  []string
	// LinksTo are files that it may link to, and Folders paths that it may be in.
	LinksTo []*File
	Folders []string
}

func (h *Hint) add(other Hint) {
	h.Spans, h.Tags = append(h.Spans, other.Spans...), append(h.Tags, other.Tags...)
	h.LinksTo, h.Folders = append(h.LinksTo, other.LinksTo...), append(h.Folders, other.Folders...)
}

func exactly(term string) Hint { return Hint{Spans: [][2]string{{term, term}}} }

// Hints returns what a filter's conditions tell of the notes that pass it. Each hint holds by itself, and no attachment passes but by its folder.
func (q *Query) Hints(filter *Expr) []Hint { return q.hints(filter.root) }

func (q *Query) hints(n *node) []Hint {
	switch {
	case n.form == operator && n.name == "&&":
		return append(q.hints(n.args[0]), q.hints(n.args[1])...)
	case n.form == operator && n.name == "||":
		left, right := q.hints(n.args[0]), q.hints(n.args[1])
		if left == nil || right == nil {
			return nil
		}
		left[0].add(right[0])
		return left[:1]
	}
	if hint, has := q.hint(n); has {
		return []Hint{hint}
	}
	return nil
}

func (q *Query) hint(n *node) (Hint, bool) {
	if name, is := n.property(); is {
		return exactly(termStart(name) + isSet), true
	} else if len(n.args) < 2 || n.form != method && n.form != operator || slices.ContainsFunc(n.args[1:], (*node).dependsOnRow) {
		return Hint{}, false
	}
	subject, values := n.args[0], listFrom(n.args[1:], func(arg *node) Value { return q.Evaluate(&Expr{arg}, nil) })
	if subject.isVariable("file") {
		return q.fileHint(n.name, flatten(values))
	}
	isListed := subject.form == function && subject.name == "list"
	if isListed {
		subject = subject.args[0]
	}
	name, isProperty := subject.property()
	switch start := termStart(name); {
	case !isProperty:
	case n.name == "==" && !isListed:
		return q.equalHint(start, values)
	case n.name == "contains" || n.name == "containsAny":
		if n.name == "containsAny" {
			values = flatten(values)
		}
		hint, has := q.equalHint(start, values)
		if !isListed {
			hint.add(exactly(start + isText))
		}
		return hint, has
	case strings.ContainsAny(n.name, "<>"):
		return q.rangeHint(start, n.name[0] == '>', values[0])
	}
	return Hint{}, false
}

func (q *Query) fileHint(method string, values []Value) (hint Hint, has bool) {
	for _, value := range values {
		switch text := strings.Trim(Text(value), "#/"); {
		case method == "hasTag" && text != "":
			hint.Tags = append(hint.Tags, text)
		case method == "inFolder" && text != "":
			hint.Folders = append(hint.Folders, strings.Trim(Text(value), "/"))
		case method == "hasLink" && q.FileOf(value) != nil:
			hint.LinksTo = append(hint.LinksTo, q.FileOf(value))
		default:
			return hint, false
		}
	}
	return hint, len(values) > 0
}

func (q *Query) equalHint(start string, values []Value) (hint Hint, has bool) {
	for _, value := range values {
		if isEmpty(value) || !slices.Contains([]string{"boolean", "number", "string", "date", "link", "file"}, typeOf(value)) {
			return hint, false
		}
		hint.add(exactly(start + hasName + nameTerm(value)))
		if number, is := numberOf(value); is {
			hint.add(exactly(start + hasNumber + sortable(number)))
		} else if date, is := dateOf(value, q.Now.Location()); is {
			hint.Spans = append(hint.Spans, [2]string{dayTerm(start, date, -1), dayTerm(start, date, 1)})
		}
		if file := q.FileOf(value); file != nil { // a link may name it by an alias, or by a name that it had
			hint.LinksTo = append(hint.LinksTo, file)
			hint.add(exactly(start + hasName + nameTerm(file)))
		}
	}
	return hint, true
}

// dayTerm moves a day further than any zone can.
func dayTerm(start string, date Date, direction int) string {
	return start + hasDay + date.AddDate(0, 0, 2*direction).Format(time.DateOnly)
}

func (q *Query) rangeHint(start string, isAbove bool, bound Value) (Hint, bool) {
	const last = "~"
	var span [2]string
	switch bound := bound.(type) {
	case float64:
		span = [2]string{start + hasNumber, start + hasNumber + sortable(bound)}
		if isAbove {
			span = [2]string{span[1], span[0] + last}
		}
	case Date:
		span = [2]string{start + hasDay, dayTerm(start, bound, 1)}
		if isAbove {
			span = [2]string{dayTerm(start, bound, -1), span[0] + last}
		}
		if bound.Year() < 1 || bound.Year() > 9990 {
			return Hint{}, false
		}
	case string: // it is compared as a text with a text, so any that is set may pass
		return exactly(start + isSet), bound != "" && isAbove
	default:
		return Hint{}, false
	}
	return Hint{Spans: [][2]string{span}}, true
}

// property returns the name of the row's property that a node is.
func (n *node) property() (string, bool) {
	isOwn := n.form == variable && !slices.Contains([]string{"file", "note", "this", "formula"}, n.name)
	return n.name, isOwn || n.form == field && n.args[0].isVariable("note")
}

func (n *node) dependsOnRow() bool {
	return n.form == variable && n.name != "this" || n.form == function && n.name == "random" || slices.ContainsFunc(n.args, (*node).dependsOnRow)
}
