// Package optional applies an update's arguments to stored values. What is left out never changes.
package optional

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"beryl/internal/base/fault"
)

// Or returns what was sent, or else the current value.
func Or[T any](current T, sent *T) T {
	if sent == nil {
		return current
	}
	return *sent
}

// UnlessZero returns a value as an optional field has it.
func UnlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// Clearable is Or for a field that can be cleared.
func Clearable[T any](current, sent *T, cleared bool) *T {
	if sent == nil && !cleared {
		return current
	}
	return sent
}

// List is Clearable for a list. A cleared one is empty, not nil.
func List[T any](current, sent []T, cleared bool) []T {
	if sent == nil && !cleared {
		return current
	}
	return append([]T{}, sent...)
}

// CutMark ends a text that a reply had no room for, so that the text is never saved over the whole.
func CutMark(missing int) string { return fmt.Sprintf("[…%d more bytes not shown]", missing) }

var cutMark = regexp.MustCompile(`\[…\d+ more bytes not shown\]`)

// Text is Clearable for a record's text, with CheckAlone for a blank that would wipe it.
func Text(field, current string, sent *string, cleared bool, input any) (string, error) {
	switch {
	case cleared:
		return "", nil
	case sent != nil && isBlank(*sent) && !isBlank(current):
		return *sent, CheckAlone(field, input)
	case sent != nil && cutMark.MatchString(*sent) && !cutMark.MatchString(current):
		return "", fault.Invalid(field, "holds %s, so it is a shortened copy and would lose the rest. Read the whole text first.", cutMark.FindString(*sent))
	default:
		return Or(current, sent), nil
	}
}

// CheckAlone is for an empty value that would wipe a field. Beside any other field of the update's
// input it looks like a model's padding, and is refused.
func CheckAlone(field string, input any) error {
	const idAndItself = 2
	sent := 0
	for field, value := range reflect.ValueOf(input).Fields() {
		if field.Tag.Get("guard") == "" && !value.IsZero() {
			sent++
		}
	}
	if sent > idAndItself {
		return fault.Invalid(field, "is blank and would erase what is there. Leave it out to keep that, or send it alone to empty it.")
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
