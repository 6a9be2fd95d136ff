package history

import (
	"maps"
	"reflect"
)

// Deleted is the field that is true while a record is in the trash. It changes alone.
const Deleted = "deleted"

// Change is what happened to one field: From and To, or for Text, Edits.
type Change struct {
	From  any    `json:"from,omitzero"`
	To    any    `json:"to,omitzero"`
	Edits []Edit `json:"edits,omitzero"`
	// Cut is set in a copy that was shortened for a list.
	Cut bool `json:"cut,omitzero"`
}

// Diff returns the fields that differ. before is nil for a new record; a missing field counts as empty.
func Diff(before, after Fields) map[string]Change { return before.State().ChangesTo(after.State()) }

// ChangesTo is Diff for two states.
func (s State) ChangesTo(after State) map[string]Change {
	changes := map[string]Change{}
	for name, to := range after {
		from := s[name]
		if text, isText := to.(Text); isText {
			if old, _ := from.(Text); old != text {
				changes[name] = Change{Edits: delta(string(old), string(text))}
			}
		} else if !reflect.DeepEqual(from, to) {
			changes[name] = Change{From: from, To: to}
		}
	}
	return changes
}

// Before returns the state from which some changes led to this one.
func (s State) Before(changes map[string]Change) State {
	before := maps.Clone(s)
	for name, change := range changes {
		switch value := s[name].(type) {
		case Text:
			before[name] = Text(unapply(string(value), change.Edits))
		default:
			if name != Deleted {
				before[name] = change.From
			}
		}
	}
	return before
}
