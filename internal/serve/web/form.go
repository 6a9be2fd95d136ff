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
//   - a list is typed with commas;
//   - a day and a time that share a name are one value;
//   - a checkbox follows a hidden "false";
//   - a.b is a field of an object, or a column of a list of objects;
//   - a name that starts with _ is not an argument.
func argumentsOf(form url.Values, schema *argument.Schema) args {
	values, cleared := args{}, []string{}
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
			object, _ := values[name].(args)
			values[name] = withField(object, inner, last)
		case strings.TrimSpace(strings.Join(given, "")) == "" && canClear(schema, name):
			cleared = append(cleared, name)
		case field.Type == "array":
			values[name] = slices.DeleteFunc(strings.Split(last, ","), func(item string) bool { return strings.TrimSpace(item) == "" })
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
func rowsOf(form url.Values, list string) []args {
	rows := []args{}
	for key, cells := range form {
		column, inList := strings.CutPrefix(key, list+".")
		for i, cell := range cells {
			if inList && strings.TrimSpace(cell) != "" {
				rows = append(rows, make([]args, max(0, i+1-len(rows)))...)
				rows[i] = withField(rows[i], column, cell)
			}
		}
	}
	return slices.DeleteFunc(rows, func(row args) bool { return row == nil })
}

func withField(object args, name, value string) args {
	if object == nil {
		object = args{}
	}
	object[name] = value
	return object
}
