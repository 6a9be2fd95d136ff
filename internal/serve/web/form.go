package web

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"beryl/internal/op/argument"
)

// argumentsOf reads a form by an operation's schema:
//
//   - a blank field is cleared, if it can be;
//   - a list is typed with commas, or ticked;
//   - a day and a time that share a name are one value;
//   - a checkbox follows a hidden "false";
//   - a.b is a field of an object, or a column of a list of objects;
//   - a name that starts with _ is not an argument.
func argumentsOf(form url.Values, schema *argument.Schema) argument.Values {
	values, cleared := argument.Values{}, []string{}
	for _, key := range slices.Sorted(maps.Keys(form)) {
		name, inner, nested := strings.Cut(key, ".")
		field, given := schema.Fields[name], form[key]
		last := given[len(given)-1]
		switch {
		case strings.HasPrefix(key, "_"):
		case field == nil:
			values[key] = last // for the operation to refuse
		case nested && field.Type == "array":
			values[name] = rowsOf(form, name)
		case nested:
			object, _ := values[name].(argument.Values)
			values[name] = withField(object, inner, last)
		case strings.TrimSpace(strings.Join(given, "")) == "" && canClear(schema, name):
			cleared = append(cleared, name)
		case name == "literal": // words of a line, commas and all
			values[name] = given
		case field.Type == "array":
			values[name] = slices.DeleteFunc(strings.Split(strings.Join(given, ","), ","), func(item string) bool { return strings.TrimSpace(item) == "" })
		case field.Type == "boolean":
			values[name] = last
		default:
			values[name] = strings.Join(slices.DeleteFunc(slices.Clone(given), func(part string) bool { return part == "" }), "T")
		}
	}
	if len(cleared) > 0 {
		values["clear"] = cleared
	}
	return values
}

func canClear(schema *argument.Schema, name string) bool {
	clearable := schema.Fields["clear"]
	return clearable != nil && slices.Contains(clearable.Items.Enum, any(name))
}

// rowsOf leaves out blank cells, and rows that have no other.
func rowsOf(form url.Values, list string) []argument.Values {
	rows := []argument.Values{}
	for key, cells := range form {
		column, inList := strings.CutPrefix(key, list+".")
		for i, cell := range cells {
			if inList && strings.TrimSpace(cell) != "" {
				rows = append(rows, make([]argument.Values, max(0, i+1-len(rows)))...)
				rows[i] = withField(rows[i], column, cell)
			}
		}
	}
	return slices.DeleteFunc(rows, func(row argument.Values) bool { return row == nil })
}

func withField(object argument.Values, name, value string) argument.Values {
	if object == nil {
		object = argument.Values{}
	}
	object[name] = value
	return object
}
