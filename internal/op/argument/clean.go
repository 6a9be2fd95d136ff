package argument

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"beryl/internal/base/fault"
	"beryl/internal/rules/dates"
)

// Clean returns the arguments tidied and valid, or else an error that names the first bad one.
func (s *Schema) Clean(values Values) (Values, error) { return s.cleanObject("", values) }

// checkUpdate refuses an update that changes nothing, or both sets and clears a field.
func (s *Schema) checkUpdate(prefix string, cleaned Values) error {
	cleared, _ := cleaned["clear"].([]any)
	if len(cleared) == 0 {
		delete(cleaned, "clear")
	}
	if !slices.ContainsFunc(s.changeable(), func(name string) bool { _, sent := cleaned[name]; return sent }) {
		return s.nothingToChange(prefix)
	}
	for _, name := range cleared {
		if value, sent := cleaned[name.(string)]; sent && !isEmpty(value) {
			return fault.Invalid(prefix+name.(string), "has a value and is also named in clear. Send one or the other.")
		}
	}
	return nil
}

func (s *Schema) changeable() []string {
	return slices.DeleteFunc(s.names(), func(name string) bool { return s.requires(name) || s.Fields[name].guard })
}

// HasPadding reports whether Clean drops a blank from the arguments.
func (s *Schema) HasPadding(values Values) bool {
	for name, field := range s.Fields {
		if field.isBlank(values[name]) {
			return true
		}
	}
	return false
}

func (s *Schema) cleanObject(prefix string, values Values) (Values, error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if s.Fields[name] == nil {
			return nil, s.unknown(prefix + fault.Shorten(name))
		}
	}
	cleaned := Values{}
	for _, name := range s.names() {
		value, sent := values[name]
		field := s.Fields[name]
		switch {
		case !sent || value == nil && !field.nullable:
			if s.requires(name) {
				return nil, fault.Invalid(prefix+name, "is required. Send %s.", field.expectation())
			}
		case field.isBlank(value):
			if s.requires(name) || s.inUpdate && !field.guard {
				return nil, s.blank(prefix, name)
			}
		default:
			var err error
			if cleaned[name], err = field.clean(prefix+name, value); err != nil {
				return nil, err
			}
		}
	}
	if s.isUpdate {
		return cleaned, s.checkUpdate(prefix, cleaned)
	}
	return cleaned, nil
}

func (s *Schema) cleanArray(path string, items []any) ([]any, error) {
	if s.limit.Max > 0 && len(items) > s.limit.Max {
		return nil, fault.Over(path, s.limit, "Send fewer.")
	}
	cleaned := make([]any, 0, len(items))
	for i, item := range items {
		itemPath := fmt.Sprintf("%s[%d]", path, i)
		if item == nil || s.item.isBlank(item) {
			if s.inUpdate {
				return nil, fault.Invalid(itemPath, "is blank. Remove it from the list, or leave %s out to change nothing.", path)
			}
			continue
		}
		item, err := s.item.clean(itemPath, item)
		if err != nil {
			return nil, err
		}
		cleaned = append(cleaned, item)
	}
	return cleaned, nil
}

func (s *Schema) clean(path string, value any) (any, error) {
	if text, isText := value.(string); isText && s.jsonType != "string" {
		var decoded any
		if json.Unmarshal([]byte(text), &decoded) == nil {
			value = decoded
		}
	}
	if object, isObject := value.(Values); isObject && s.jsonType == "object" {
		return s.cleanObject(path+".", object)
	}
	if items, isArray := value.([]any); isArray && s.jsonType == "array" {
		return s.cleanArray(path, items)
	}
	if s.validator.Validate(value) != nil {
		return nil, s.mismatch(path, value)
	}
	switch value := value.(type) {
	case string:
		return s.cleanText(path, value)
	case float64:
		switch {
		case s.limit.Max > 0 && value < 0:
			return nil, fault.Invalid(path, "is negative. Send 0 or more.")
		case s.limit.Max > 0 && value > float64(s.limit.Max):
			return nil, fault.Over(path, s.limit, "Send a smaller number.")
		case math.Abs(value) > math.MaxInt32:
			return nil, s.mismatch(path, value)
		}
		return int(value), nil
	}
	return value, nil
}

func (s *Schema) cleanText(path, text string) (string, error) {
	size := len(text)
	if s.limit.Unit == "characters" {
		size = utf8.RuneCountInString(text)
	}
	switch {
	case s.limit.Max > 0 && size > s.limit.Max:
		return "", fault.Over(path, s.limit, "Shorten it or split it up.")
	case !utf8.ValidString(text):
		return "", fault.Invalid(path, "is not valid UTF-8. Send it in that encoding.")
	case strings.ContainsRune(text, 0):
		return "", fault.Invalid(path, "holds the character U+0000, which text cannot. Remove it.")
	case s.Record != "" && text != "":
		id, err := uuid.Parse(strings.TrimSpace(text))
		if err != nil {
			return "", fault.NotFound(path, s.Record)
		}
		return id.String(), nil
	case s.Format == "date-time":
		_, err := dates.Instant(path, text, time.UTC)
		return text, err
	case s.Format == "date":
		if dates.Day(text) == nil {
			return "", s.mismatch(path, text)
		}
	}
	return text, nil
}

// isBlank reports whether a value is padding. Where a blank has a meaning, that is for the feature to judge.
func (s *Schema) isBlank(value any) bool {
	text, isText := value.(string)
	return isText && !s.blankHasMeaning && strings.TrimSpace(text) == ""
}

func isEmpty(value any) bool {
	items, isArray := value.([]any)
	return isArray && len(items) == 0 || value == ""
}

func (s *Schema) names() []string { return slices.Sorted(maps.Keys(s.Fields)) }

func (s *Schema) requires(name string) bool { return slices.Contains(s.Required, name) }
