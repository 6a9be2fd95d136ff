package bases

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Value is nil, a bool, a float64, a string, a []Value, a map[string]Value, or one of the types here.
type Value = any

// File is a note or an attachment.
type File struct {
	ID     uuid.UUID
	IsNote bool
	// Name is a note's title, or an attachment's name with its extension.
	Name    string
	Folders []string
	Size    int
	// Properties is a JSON object. Links and Embeds are as the text spells them.
	Properties          []byte
	Tags, Links, Embeds []string
	Created, Modified   time.Time
}

// Link is a link as it is written in a file. From is nil for one that an expression has made.
type Link struct {
	Target, Shown string
	From          *File
	// to is set if it was made from a file.
	to *File
}

// Date is a day, or a time on it.
type Date struct {
	time.Time
	HasTime bool
}

// Image is a link, a file or an address that is to be shown as a picture.
type Image struct{ Of Value }

type pattern struct {
	*regexp.Regexp
	isGlobal bool
}

// finite keeps out the numbers that JSON cannot hold.
func finite(number float64) Value {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return nil
	}
	return number
}

func sortedKeys[V any](of map[string]V) []string { return slices.Sorted(maps.Keys(of)) }

// IsTruthy is false of null, false, 0, and an empty text or list.
func IsTruthy(value Value) bool { return !isEmpty(value) && value != false && value != 0.0 }

func isEmpty(value Value) bool {
	switch value := value.(type) {
	case []Value:
		return len(value) == 0
	case map[string]Value:
		return len(value) == 0
	default:
		return value == nil || value == ""
	}
}

// ListOf wraps a value that is no list in one. Null is the empty list.
func ListOf(value Value) []Value {
	if list, isList := value.([]Value); isList || value == nil {
		return list
	}
	return []Value{value}
}

func listFrom[T any](items []T, convert func(T) Value) []Value {
	list := make([]Value, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func itself[T any](item T) Value { return item }

func typeOf(value Value) string {
	switch value.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case []Value:
		return "list"
	case map[string]Value:
		return "object"
	case Date:
		return "date"
	case duration:
		return "duration"
	case Link:
		return "link"
	case *File:
		return "file"
	case Image:
		return "image"
	case pattern:
		return "regexp"
	default:
		return "null"
	}
}

// Text returns a value as a person reads it.
func Text(value Value) string {
	switch value := value.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []Value:
		return join(value, ", ")
	case map[string]Value:
		return join(listFrom(sortedKeys(value), func(key string) Value { return key + ": " + Text(value[key]) }), ", ")
	case Date:
		if value.HasTime {
			return value.Format("2006-01-02T15:04:05")
		}
		return value.Format(time.DateOnly)
	case duration:
		return value.String()
	case Link:
		return cmp.Or(value.Shown, value.Target)
	case *File:
		return value.Name
	case Image:
		return Text(value.Of)
	default:
		return ""
	}
}

func join(list []Value, separator string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = Text(item)
	}
	return strings.Join(texts, separator)
}

// Plain returns a value as JSON holds it, with links as frontmatter spells them.
func Plain(value Value) any {
	switch value := value.(type) {
	case nil, bool, float64:
		return value
	case []Value:
		return listFrom(value, Plain)
	case map[string]Value:
		plain := make(map[string]any, len(value))
		for key, each := range value {
			plain[key] = Plain(each)
		}
		return plain
	case Link:
		if value.isOutside() {
			return value.Target
		}
		return "[[" + strings.TrimSuffix(value.Target+"|"+value.Shown, "|") + "]]"
	case *File:
		return "[[" + value.path() + "]]"
	default:
		return Text(value)
	}
}

func (l Link) isOutside() bool { return strings.Contains(l.Target, "://") }

func (f *File) folder() string { return strings.Join(f.Folders, "/") }

func (f *File) path() string {
	path := strings.Join(append(slices.Clip(f.Folders), f.Name), "/")
	if f.IsNote {
		return path + ".md"
	}
	return path
}

// numberOf takes a text that is a number for one, since frontmatter often quotes them.
func numberOf(value Value) (float64, bool) {
	switch value := value.(type) {
	case float64:
		return value, true
	case duration:
		return value.milliseconds(), true
	case string:
		if value == "" || !strings.ContainsRune("0123456789+-.", rune(value[0])) {
			return 0, false
		}
		number, err := strconv.ParseFloat(value, 64)
		return number, err == nil && finite(number) != nil
	default:
		return 0, false
	}
}
