// Package history records who changed what, in a form that can be played backwards.
package history

import (
	"encoding/json"
	"reflect"
	"strings"
	"time"
)

// Fields names a record's fields as callers know them. Where it holds pointers into the record, one
// declaration serves both to record a change and to take it back.
type Fields map[string]any

// IsInternal reports whether a field is kept only for undo, and not shown.
func IsInternal(field string) bool { return strings.HasPrefix(field, "_") }

// Text marks a field that may be long, so that its changes are kept as a delta.
type Text string

// Formatted is a field that the history keeps as callers write it, not as it is stored.
type Formatted struct {
	Get func() *string
	Set func(*string)
}

// State is the values of some Fields: Text, or else decoded JSON in which all that is empty is nil.
type State map[string]any

// State returns the fields' values now.
func (f Fields) State() State {
	state := make(State, len(f))
	for name, field := range f {
		state[name] = valueOf(field)
	}
	return state
}

func valueOf(field any) (value any) {
	switch field := field.(type) {
	case *Text:
		return *field
	case Formatted:
		return valueOf(field.Get())
	case **time.Time:
		return valueOf(*field)
	case *time.Time:
		if field != nil {
			return field.UTC().Truncate(time.Microsecond).Format(time.RFC3339Nano)
		}
	}
	if err := viaJSON(&value, field); err != nil {
		panic(err) // every field is of a stored type
	}
	if list, isList := value.([]any); isList && len(list) == 0 {
		return nil
	}
	return value
}

// Set is the reverse of State.
func (f Fields) Set(state State) error {
	for name, field := range f {
		if err := set(field, state[name]); err != nil {
			return err
		}
	}
	return nil
}

func set(field, value any) error {
	switch field := field.(type) {
	case *Text:
		*field, _ = value.(Text)
		return nil
	case Formatted:
		var spelling *string
		if text, isText := value.(string); isText {
			spelling = &text
		}
		field.Set(spelling)
		return nil
	}
	// Zeroed first, or decoding would write through to what a copy of the record shares.
	target := reflect.ValueOf(field).Elem()
	if target.SetZero(); target.Kind() == reflect.Slice && value == nil {
		value = []any{} // a nil list would be stored as NULL
	}
	return viaJSON(field, value)
}

func viaJSON(into, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// Same reports whether Diff would find nothing, without the cost of a delta.
func Same(before, after Fields) bool { return reflect.DeepEqual(before.State(), after.State()) }
