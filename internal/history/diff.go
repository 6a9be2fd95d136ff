// Package history records who changed what.
package history

import (
	"reflect"
	"time"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

// Fields is the state of a record, by the names that callers know.
type Fields map[string]any

// Text marks a field that may be long, so that its changes are kept as a delta.
type Text string

// Secret marks a field of which the history keeps only that it was there.
type Secret string

// MarshalJSON implements json.Marshaler.
func (Secret) MarshalJSON() ([]byte, error) { return []byte(`"(set)"`), nil }

// Instant is a time as Fields holds it, so that equal instants compare equal.
func Instant(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(t.UTC())
}

// Change is what happened to one field: From and To, or for Text, Edits.
type Change struct {
	From  any    `json:"from,omitzero"`
	To    any    `json:"to,omitzero"`
	Edits []Edit `json:"edits,omitzero"`
}

// Edit replaces Old, found At a byte offset in the earlier text, with New.
type Edit struct {
	At  int    `json:"at"`
	Old string `json:"old,omitzero"`
	New string `json:"new,omitzero"`
}

// Diff returns the fields that differ. before is nil for a new record; a missing field counts as empty.
func Diff(before, after Fields) map[string]Change {
	changes := map[string]Change{}
	for name, to := range after {
		from := before[name]
		if text, isText := to.(Text); isText {
			if old, _ := from.(Text); old != text {
				changes[name] = Change{Edits: delta(string(old), string(text))}
			}
		} else if from, to = valueOf(from), valueOf(to); !reflect.DeepEqual(from, to) {
			changes[name] = Change{From: from, To: to}
		}
	}
	return changes
}

// Same reports whether Diff would find nothing, without the cost of a delta.
func Same(before, after Fields) bool {
	for name, to := range after {
		if !reflect.DeepEqual(valueOf(before[name]), valueOf(to)) {
			return false
		}
	}
	return true
}

// valueOf makes a nil pointer and an empty list plain nil.
func valueOf(field any) any {
	value := reflect.ValueOf(field)
	if value.Kind() == reflect.Pointer && value.IsNil() || value.Kind() == reflect.Slice && value.Len() == 0 {
		return nil
	}
	return field
}

// delta compares by lines and then trims each edit, so that one word in a long line costs one word.
func delta(before, after string) []Edit {
	if before == "" {
		return []Edit{{New: after}}
	}
	var edits []Edit
	for _, lines := range udiff.Lines(before, after) {
		edits = append(edits, trim(Edit{lines.Start, before[lines.Start:lines.End], lines.New}))
	}
	return edits
}

func trim(edit Edit) Edit {
	for edit.Old != "" && edit.New != "" {
		old, size := utf8.DecodeRuneInString(edit.Old)
		if replacement, _ := utf8.DecodeRuneInString(edit.New); old != replacement {
			break
		}
		edit = Edit{edit.At + size, edit.Old[size:], edit.New[size:]}
	}
	for edit.Old != "" && edit.New != "" {
		old, size := utf8.DecodeLastRuneInString(edit.Old)
		if replacement, _ := utf8.DecodeLastRuneInString(edit.New); old != replacement {
			break
		}
		edit.Old, edit.New = edit.Old[:len(edit.Old)-size], edit.New[:len(edit.New)-size]
	}
	return edit
}
