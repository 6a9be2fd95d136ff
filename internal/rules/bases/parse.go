// Package bases reads and evaluates the expressions and the files of Obsidian's Bases.
//
// The language looks like JavaScript, but a property may be called class or in, and if is a function. No library parses that.
package bases

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"beryl/internal/base/fault"
)

// node is a part of an expression.
type node struct {
	form form
	// name is that of a variable, a field, a function, a method or an operator. A method's receiver is the first of args.
	name  string
	value Value
	args  []*node
}

type form int

const (
	literal form = iota
	variable
	field
	function
	method
	operator
)

// Expr is an expression that has been understood.
type Expr struct{ root *node }

// deepest bounds the recursion of parsing and of evaluating.
const deepest = 100

// Parse reads an expression. Its error goes on from the expression as the subject of a sentence.
func Parse(text string) (parsed *Expr, err error) {
	p := parser{text: text}
	root := p.expression(0)
	if p.skipSpace(); p.at < len(text) {
		p.fail(p.at, "it should end there, or go on with an operator such as ==, && or ||, or a method as in tags.contains(x)")
	}
	return &Expr{root}, p.err
}

type parser struct {
	text      string
	at, depth int
	err       error
}

// fail keeps the first error, and moves to the end so that parsing stops.
func (p *parser) fail(at int, format string, args ...any) *node {
	if p.err == nil {
		where := "at its end"
		if at < len(p.text) {
			where = fmt.Sprintf("at character %d, %s", utf8.RuneCountInString(p.text[:at])+1, fault.Excerpt(p.text[at:]))
		}
		p.err = fmt.Errorf("is not understood %s: %s", where, fmt.Sprintf(format, args...))
	}
	p.at = len(p.text)
	return &node{}
}

func (p *parser) skipSpace() { p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], " \t\r\n")) }

func (p *parser) take(sign string) bool {
	p.skipSpace()
	is := strings.HasPrefix(p.text[p.at:], sign)
	if is {
		p.at += len(sign)
	}
	return is
}

func (p *parser) expect(sign string) {
	if !p.take(sign) {
		p.fail(p.at, "%s is missing", sign)
	}
}

func (p *parser) match(pattern *regexp.Regexp) []string {
	p.skipSpace()
	found := pattern.FindStringSubmatch(p.text[p.at:])
	if found != nil {
		p.at += len(found[0])
	}
	return found
}

// levels are the binary operators, from those that bind least.
var levels = [][]string{{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}

func (p *parser) expression(level int) *node {
	if level == len(levels) {
		return p.unary()
	}
	left := p.expression(level + 1)
	for {
		at := slices.IndexFunc(levels[level], p.take)
		if at < 0 {
			return left
		}
		left = &node{form: operator, name: levels[level][at], args: []*node{left, p.expression(level + 1)}}
	}
}

func (p *parser) unary() *node {
	if p.depth++; p.depth > deepest {
		return p.fail(p.at, "it is nested more than %d deep", deepest)
	}
	defer func() { p.depth-- }()
	if p.take("!") {
		return &node{form: function, name: "not", args: []*node{p.unary()}}
	} else if p.take("-") {
		return &node{form: operator, name: "-", args: []*node{{value: 0.0}, p.unary()}}
	}
	for left := p.primary(); ; {
		switch {
		case p.take("["):
			left = &node{form: operator, name: "[]", args: []*node{left, p.expression(0)}}
			p.expect("]")
			if name, isName := left.args[1].value.(string); isName {
				left = &node{form: field, name: name, args: left.args[:1]}
			}
		case p.take("."):
			left = p.member(left)
		default:
			return left
		}
	}
}

var (
	nameForm     = regexp.MustCompile(`^[\pL\p{So}_$][\pL\pN\pM\p{So}_$]*`)
	numberForm   = regexp.MustCompile(`^\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`)
	bareDateForm = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	stringForm   = regexp.MustCompile(`^(?s)(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')`)
	patternForm  = regexp.MustCompile(`^/((?:[^/\\]|\\.)+)/([gimsu]*)`)
	unescape     = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, `\n`, "\n", `\t`, "\t")
)

func (p *parser) member(of *node) *node {
	p.skipSpace()
	start, name := p.at, p.match(nameForm)
	switch {
	case name == nil:
		return p.fail(start, `a name is missing. Write one with spaces or dashes as note["my name"]`)
	case of.isVariable("file") && !slices.Contains(fileFields, name[0]) && !strings.HasPrefix(p.text[p.at:], "("):
		return p.fail(start, "a file has no %s. It has: %s", name[0], strings.Join(fileFields, ", "))
	case !p.take("("):
		return &node{form: field, name: name[0], args: []*node{of}}
	}
	called := &node{form: method, name: name[0], args: append([]*node{of}, p.list(")")...)}
	return p.checked(called, start, methods, 1)
}

// checked refuses a call of what does not exist, or with too few or too many arguments.
func (p *parser) checked(call *node, start int, table map[string]callable, receivers int) *node {
	known, exists := table[call.name]
	if !exists {
		return p.fail(start, "there is no %s() here. There are: %s", call.name, strings.Join(sortedKeys(table), ", "))
	} else if count := len(call.args) - receivers; count < known.least || count > known.most {
		return p.fail(start, "%s() does not take %d arguments", call.name, count)
	}
	return call
}

func (p *parser) list(end string) (items []*node) {
	for p.err == nil && !p.take(end) {
		if items != nil && !p.take(",") {
			p.fail(p.at, "a comma or %s is missing", end)
		}
		items = append(items, p.expression(0))
	}
	return items
}

func (p *parser) primary() *node {
	p.skipSpace()
	start := p.at
	if p.match(bareDateForm) != nil { // which would be a subtraction
		return p.fail(start, "a date needs quotes")
	} else if found := p.match(numberForm); found != nil {
		number, _ := strconv.ParseFloat(found[0], 64)
		return &node{value: finite(number)}
	} else if found := p.match(stringForm); found != nil {
		return &node{value: unescape.Replace(found[1] + found[2])}
	} else if found := p.match(patternForm); found != nil {
		return p.pattern(start, found[1], found[2])
	} else if found := p.match(nameForm); found != nil {
		return p.named(start, found[0])
	}
	switch {
	case p.take("("):
		inner := p.expression(0)
		p.expect(")")
		return inner
	case p.take("["):
		return &node{form: operator, name: "list", args: p.list("]")}
	case p.take("{}"):
		return &node{value: map[string]Value{}}
	default:
		return p.fail(start, "a value is missing, or a quote is not closed")
	}
}

func (p *parser) named(start int, name string) *node {
	if value, is := map[string]Value{"true": true, "false": false, "null": nil}[name]; is {
		return &node{value: value}
	} else if !p.take("(") {
		return &node{form: variable, name: name}
	}
	return p.checked(&node{form: function, name: name, args: p.list(")")}, start, functions, 0)
}

func (p *parser) pattern(start int, source, flags string) *node {
	if own := strings.NewReplacer("g", "", "u", "").Replace(flags); own != "" {
		source = "(?" + own + ")" + source
	}
	compiled, err := regexp.Compile(source)
	if err != nil {
		return p.fail(start, "%v", err)
	}
	return &node{value: pattern{compiled, strings.Contains(flags, "g")}}
}

// ParseProperty reads a column's name, such as rating, note.my name or file.mtime.
func ParseProperty(name string) *Expr {
	owner, rest, hasOwner := strings.Cut(name, ".")
	if !hasOwner || owner != "note" && owner != "file" && owner != "formula" {
		owner, rest = "note", name
	}
	return &Expr{&node{form: field, name: rest, args: []*node{{form: variable, name: owner}}}}
}
