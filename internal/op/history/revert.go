package history

import (
	"maps"
	"reflect"
	"slices"
)

// Revert takes back, in this state, a change that led from before to after. It keeps what has been
// changed since, and names the fields in which that stood in the way. The fields in together go
// back only if none of them has been changed.
func (s State) Revert(before, after State, together []string) (reverted State, conflicts []string) {
	reverted = maps.Clone(s)
	disturbed := slices.ContainsFunc(s.Differences(after), func(name string) bool { return slices.Contains(together, name) })
	for _, name := range before.Differences(after) {
		value, clean := revert(name, s[name], before[name], after[name])
		switch {
		case reflect.DeepEqual(s[name], before[name]):
		case !clean, disturbed && slices.Contains(together, name):
			conflicts = append(conflicts, name)
		default:
			reverted[name] = value
		}
	}
	return reverted, conflicts
}

func revert(name string, current, before, after any) (value any, clean bool) {
	if reflect.DeepEqual(current, after) {
		return before, true
	}
	if text, isText := current.(Text); isText {
		merged, clean := Merge(string(after.(Text)), string(before.(Text)), string(text))
		return Text(merged), clean
	}
	if name == "tags" {
		return revertSet(current, before, after), true
	}
	return nil, false
}

func revertSet(current, before, after any) any {
	now, _ := current.([]any)
	had, _ := before.([]any)
	left, _ := after.([]any)
	var set []any
	for _, member := range slices.Concat(had, now) {
		removed := !slices.Contains(left, member) && slices.Contains(had, member)
		added := slices.Contains(left, member) && !slices.Contains(had, member)
		if (removed || !added && slices.Contains(now, member)) && !slices.Contains(set, member) {
			set = append(set, member)
		}
	}
	return valueOf(set)
}

// Differences names the fields in which two states differ, in order.
func (s State) Differences(other State) (names []string) {
	for name, value := range s {
		if !reflect.DeepEqual(value, other[name]) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
