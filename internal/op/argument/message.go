package argument

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
)

func (s *Schema) unknown(path string) error {
	if len(s.Fields) == 0 {
		return fault.Invalid(path, "is not an argument here. This call takes none.")
	}
	return fault.Invalid(path, "is not an argument here. The arguments are: %s.", strings.Join(s.names(), ", "))
}

func (s *Schema) nothingToChange(prefix string) error {
	refusal := fault.New(model.ErrorCodeInvalidArgument,
		"There is nothing to change. Send at least one of: %s.", strings.Join(s.changeable(), ", "))
	if item := strings.TrimSuffix(prefix, "."); item != "" {
		refusal = refusal.Within(item)
	}
	if s.Fields["clear"] != nil {
		refusal.Reply.Message += " null changes nothing; to empty a field, name it in clear."
	}
	return refusal
}

func (s *Schema) blank(prefix, name string) error {
	field, clearable := s.Fields[name], s.Fields["clear"]
	const keep = "is blank. Leave it out to keep its value"
	switch {
	case s.requires(name):
		return fault.Invalid(prefix+name, "is blank. Send %s.", field.expectation())
	case field.nullable:
		return fault.Invalid(prefix+name, "%s, or send null to clear it.", keep)
	case clearable != nil && slices.Contains(clearable.item.Enum, any(name)):
		return fault.Invalid(prefix+name, `%s, or send clear: [%q] to empty it.`, keep, name)
	default:
		return fault.Invalid(prefix+name, "%s.", keep)
	}
}

func (s *Schema) mismatch(path string, value any) error {
	sent := fmt.Sprint(value)
	switch value := value.(type) {
	case string:
		sent = fault.Excerpt(value)
	case float64:
		sent = "the number " + fault.Shorten(strconv.FormatFloat(value, 'f', -1, 64))
	case []any:
		sent = "an array"
	case Values:
		sent = "an object"
	case nil:
		sent = "null"
	}
	return fault.Invalid(path, "cannot be %s. Send %s.", sent, s.expectation())
}

// expectation says in words what the schema accepts.
func (s *Schema) expectation() string {
	switch {
	case s.Enum != nil:
		values := make([]string, len(s.Enum))
		for i, value := range s.Enum {
			values[i] = fmt.Sprint(value)
		}
		return "one of: " + strings.Join(values, ", ")
	case s.Record != "":
		return fmt.Sprintf("a %s's id", s.Record)
	case s.Format == "date":
		return fmt.Sprintf("a date that exists, as YYYY-MM-DD, in the years %d to %d", dates.FirstYear, dates.LastYear)
	case s.Minimum != nil && s.Maximum != nil:
		return fmt.Sprintf("a whole number from %v to %v", *s.Minimum, *s.Maximum)
	case s.jsonType == "array":
		return "an array in which each item is " + s.item.expectation()
	case s.jsonType == "object":
		return "an object with " + strings.Join(s.names(), ", ")
	}
	return map[string]string{"string": "text", "integer": "a whole number", "boolean": "true or false"}[s.jsonType]
}
