package bases

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"beryl/internal/base/textfold"
)

func (q *Query) operate(n *node) Value {
	if n.name == "list" {
		return listFrom(n.args, q.evaluate)
	}
	left := q.evaluate(n.args[0])
	switch n.name {
	case "&&":
		return IsTruthy(left) && IsTruthy(q.evaluate(n.args[1]))
	case "||":
		return IsTruthy(left) || IsTruthy(q.evaluate(n.args[1]))
	}
	switch right := q.evaluate(n.args[1]); n.name {
	case "==":
		return q.equal(left, right)
	case "!=":
		return !q.equal(left, right)
	case "<", "<=", ">", ">=":
		order, canCompare := q.compare(left, right)
		return canCompare && strings.Contains(n.name, []string{"<", "=", ">"}[order+1])
	case "[]":
		return q.item(left, right)
	default:
		return q.calculate(n.name, left, right)
	}
}

func (q *Query) item(of, key Value) Value {
	list, isList := of.([]Value)
	if at, isNumber := key.(float64); isList && isNumber && at >= 0 && at < float64(len(list)) {
		return list[int(at)]
	}
	return q.field(of, Text(key))
}

func (q *Query) calculate(sign string, left, right Value) Value {
	direction := map[string]float64{"+": 1, "-": -1}[sign]
	a, isNumber := left.(float64)
	b, byNumber := right.(float64)
	switch left := left.(type) {
	case Date:
		if by, is := durationOf(right); is && direction != 0 {
			return left.add(by.times(direction))
		} else if earlier, is := dateOf(right, left.Location()); is && sign == "-" {
			return left.since(earlier)
		}
	case duration:
		if other, is := right.(duration); is && direction != 0 {
			return left.plus(other.times(direction))
		} else if byNumber && sign == "*" {
			return left.times(b)
		}
	case []Value:
		if more, is := right.([]Value); is && sign == "+" {
			return slices.Concat(left, more)
		}
	}
	if _, leftIsText := left.(string); sign == "+" && (leftIsText || typeOf(right) == "string") {
		return Text(left) + Text(right)
	}
	if !isNumber || !byNumber {
		a, isNumber = numberOf(left)
		b, byNumber = numberOf(right)
	}
	if !isNumber || !byNumber {
		return nil
	}
	return finite(map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b, "%": math.Mod(a, b)}[sign])
}

// compare orders two numbers, dates or texts.
func (q *Query) compare(left, right Value) (order int, can bool) {
	_, leftIsText := left.(string)
	_, rightIsText := right.(string)
	if leftIsText && rightIsText {
		return strings.Compare(Text(left), Text(right)), true
	} else if a, is := numberOf(left); is {
		b, can := numberOf(right)
		return cmp.Compare(a, b), can
	}
	a, isDate := dateOf(left, q.Now.Location())
	b, can := dateOf(right, q.Now.Location())
	return a.Compare(b.Time), isDate && can
}

// equal takes two links for one if they lead to one file, and a link for a text that spells it.
func (q *Query) equal(left, right Value) bool {
	q.spend(1)
	if isReference(right) && !isReference(left) {
		left, right = right, left
	}
	_, isText := right.(string)
	switch left := left.(type) {
	case nil, bool:
		return left == right
	case []Value:
		other, is := right.([]Value)
		return is && slices.EqualFunc(left, other, q.equal)
	case map[string]Value:
		return typeOf(right) == "object" && Text(left) == Text(right)
	case Link, *File:
		if isText {
			right = linkFrom(Text(right))
		}
		if isReference(right) {
			return q.isSameFile(left, right, isText)
		}
	}
	order, can := q.compare(left, right)
	return can && order == 0
}

func isReference(value Value) bool { return typeOf(value) == "link" || typeOf(value) == "file" }

func (q *Query) isSameFile(left, right Value, byName bool) bool {
	hasSameName := NameOf(left) == NameOf(right)
	if byName && hasSameName && !strings.Contains(Text(right), "/") {
		return true
	}
	a, b := q.FileOf(left), q.FileOf(right)
	if a == nil && b == nil {
		return hasSameName
	}
	return a != nil && b != nil && a.ID == b.ID
}

// NameOf returns a value's text without case. Of a link or a file it is the last part of its path.
func NameOf(value Value) string {
	switch value := value.(type) {
	case Link:
		if value.isOutside() {
			return textfold.Case(value.Target)
		}
		return strings.TrimSuffix(textfold.Case(value.Target[strings.LastIndexByte(value.Target, '/')+1:]), ".md")
	case *File:
		return NameOf(linkTo(value))
	default:
		return textfold.Case(Text(value))
	}
}
