package bases

import (
	"bytes"
	"errors"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Vault is what an expression can ask of the files that its reader sees.
type Vault interface {
	// Follow returns the file that a link leads to, or nil. from is nil for a link that is in no note.
	Follow(target string, from *File) *File
	Backlinks(to *File) []*File
}

// Query evaluates expressions for one reader. It is for one goroutine.
type Query struct {
	Vault Vault
	// This is the file that holds the query, or nil. Now is in the reader's zone.
	This     *File
	Now      time.Time
	Formulas map[string]*Expr
	// Deadline ends all evaluation. Err is then set, and every value is null.
	Deadline time.Time
	Err      error

	row *File
	// known are the row's formulas so far.
	known map[string]Value
	// locals are value, index and acc inside a list's filter, map or reduce, and values in a summary.
	locals map[string]Value
	// work is what has been done since the clock was last read, and made the bytes that this row's value has taken.
	work, made int

	source  bytes.Buffer
	decoder jsontext.Decoder
}

// These go on from the query as the subject of a sentence.
var (
	errTooSlow  = errors.New("takes too long. Add a condition that fewer notes meet, or simplify it")
	errTooLarge = errors.New("makes a text or a list that is too large")
)

// Evaluate returns an expression's value for a file.
func (q *Query) Evaluate(expr *Expr, row *File) Value {
	if q.made = 0; row != q.row {
		q.row, q.known = row, nil
	}
	return q.evaluate(expr.root)
}

// spend counts work in steps or bytes, and reports whether the query can go on.
func (q *Query) spend(amount int) bool {
	const betweenChecks, mostForRow = 10_000, 32 << 20
	if q.made += amount; q.made > mostForRow && q.Err == nil {
		q.Err = errTooLarge
	}
	if q.work += amount; q.work > betweenChecks {
		if q.work = 0; time.Now().After(q.Deadline) && q.Err == nil {
			q.Err = errTooSlow
		}
	}
	return q.Err == nil
}

// weigh spends on all that a value holds. A list can hold another many times over, so that writing it out costs more than making it.
func (q *Query) weigh(value Value, depth int) Value {
	const perItem = 16
	switch value := value.(type) {
	case string:
		q.spend(len(value))
	case Link:
		q.spend(len(value.Target) + len(value.Shown))
	case Image:
		q.weigh(value.Of, depth+1)
	case []Value:
		for i := 0; i < len(value) && q.spend(perItem); i++ {
			q.weigh(value[i], depth+1)
		}
	}
	if depth > deepest && q.Err == nil {
		q.Err = errTooLarge
	}
	if q.Err != nil {
		return nil
	}
	return value
}

func (q *Query) evaluate(n *node) Value {
	if !q.spend(1) {
		return nil
	}
	switch n.form {
	case variable:
		return q.variable(n.name)
	case field:
		return q.weigh(q.fieldNode(n), 0)
	case function:
		return q.weigh(q.call(functions[n.name], n.args), 0)
	case method:
		return q.weigh(q.call(methods[n.name], n.args), 0)
	case operator:
		return q.weigh(q.operate(n), 0)
	default:
		return n.value
	}
}

func (q *Query) variable(name string) Value {
	if value, isLocal := q.locals[name]; isLocal {
		return value
	}
	switch name {
	case "file":
		return fileValue(q.row)
	case "this":
		return fileValue(q.This)
	case "note":
		return q.properties(q.row)
	default:
		return q.property(q.row, name)
	}
}

func fileValue(file *File) Value {
	if file == nil {
		return nil
	}
	return file
}

func (n *node) isVariable(name string) bool { return n.form == variable && n.name == name }

func (q *Query) fieldNode(n *node) Value {
	switch of := n.args[0]; {
	case of.isVariable("note"):
		return q.property(q.row, n.name)
	case of.isVariable("formula"):
		return q.formula(n.name)
	case of.isVariable("this") && n.name == "note":
		return q.properties(q.This)
	case of.isVariable("this") && n.name != "file":
		return q.property(q.This, n.name)
	default:
		return q.field(q.evaluate(of), n.name)
	}
}

func (q *Query) formula(name string) Value {
	if value, isKnown := q.known[name]; isKnown || q.Formulas[name] == nil {
		return value
	}
	if q.known == nil {
		q.known = map[string]Value{}
	}
	locals := q.locals
	q.locals, q.known[name] = nil, nil // which ends a formula that names itself
	q.known[name], q.locals = q.evaluate(q.Formulas[name].root), locals
	return q.known[name]
}

func (q *Query) field(of Value, name string) Value {
	switch of := of.(type) {
	case *File:
		return q.fileField(of, name)
	case Date:
		return of.field(name)
	case duration:
		return of.field(name)
	case map[string]Value:
		return of[name]
	case []Value:
		if name == "length" {
			return float64(len(of))
		}
	case string:
		if name == "length" {
			return float64(len([]rune(of)))
		}
	}
	return nil
}

var fileFields = []string{"name", "basename", "path", "folder", "ext", "size", "ctime", "mtime", "tags", "links", "embeds", "backlinks", "properties", "file"}

func (q *Query) fileField(file *File, name string) Value {
	asLink := func(target string) Value { return Link{Target: target, From: file} }
	stem, extension := file.Name, "md"
	if dot := strings.LastIndexByte(file.Name, '.'); !file.IsNote && dot >= 0 {
		stem, extension = file.Name[:dot], file.Name[dot+1:]
	} else if !file.IsNote {
		extension = ""
	}
	switch name {
	case "name":
		return file.Name
	case "basename":
		return stem
	case "ext":
		return extension
	case "path":
		return file.path()
	case "folder":
		return file.folder()
	case "size":
		return float64(file.Size)
	case "ctime":
		return Date{file.Created.In(q.Now.Location()), true}
	case "mtime":
		return Date{file.Modified.In(q.Now.Location()), true}
	case "tags":
		return listFrom(file.Tags, itself)
	case "links":
		return listFrom(file.Links, asLink)
	case "embeds":
		return listFrom(file.Embeds, asLink)
	case "backlinks":
		return listFrom(q.Vault.Backlinks(file), func(source *File) Value { return linkTo(source) })
	case "properties":
		return q.properties(file)
	case "file":
		return file
	default:
		return q.property(file, name)
	}
}

func linkTo(file *File) Link { return Link{Target: file.Name, to: file} }

// FileOf returns the file that a value is, links to or names, or nil.
func (q *Query) FileOf(value Value) *File {
	switch value := value.(type) {
	case *File:
		return value
	case Image:
		return q.FileOf(value.Of)
	case string:
		return q.FileOf(linkFrom(value))
	case Link:
		if value.to != nil || value.Target == "" || value.isOutside() {
			return value.to
		}
		return q.Vault.Follow(value.Target, value.From)
	default:
		return nil
	}
}
