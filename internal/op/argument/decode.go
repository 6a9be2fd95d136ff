package argument

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// Values are a call's arguments, as decoded JSON.
type Values = map[string]any

// Decode reads a JSON object of arguments; nothing at all, or null, is an empty one.
//
// It uses the strict decoder because encoding/json would quietly turn a lone surrogate or bad
// UTF-8 into U+FFFD, and keep only the last of two equal names.
func Decode(text []byte) (Values, error) {
	var decoded any
	if len(bytes.TrimSpace(text)) > 0 {
		if err := json.Unmarshal(text, &decoded); err != nil {
			return nil, unreadable(err)
		}
	}
	switch values := decoded.(type) {
	case nil:
		return Values{}, nil
	case Values:
		return values, nil
	case string: // the whole object, sent as JSON text
		return Decode([]byte(values))
	default:
		return nil, fault.New(model.ErrorCodeInvalidArgument, `The arguments must be a JSON object, such as {"id": "…"}.`)
	}
}

func unreadable(err error) error {
	var at jsontext.Pointer
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = syntax.JSONPointer, syntax.Err
	} else if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		at, err = meaning.JSONPointer, errors.New("number out of range")
	}
	const remedy = "Send well-formed JSON in UTF-8, with each name once and no lone surrogates."
	if field := strings.Join(slices.Collect(at.Tokens()), "."); field != "" {
		return fault.Invalid(fault.Shorten(field), "is not valid JSON (%v). %s", err, remedy)
	}
	return fault.New(model.ErrorCodeInvalidArgument, "The arguments are not valid JSON (%v). %s", err, remedy)
}
