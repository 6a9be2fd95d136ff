package bases

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"beryl/internal/base/textfold"
)

// An index finds the notes that may pass a filter by their properties' terms. A term is a colon, which no word
// starts with, the property's name, and one of these with what follows it.
const (
	// isSet is alone. isText is too, for a property that is no list, so that contains() looks inside it.
	isSet, isText = "?", "~"
	// Those of numbers and of days sort as the values do.
	hasName, hasNumber, hasDay = "=", "#", "@"
)

func clip(text string) string {
	const longest = 48
	return strings.ToValidUTF8(text[:min(len(text), longest)], "")
}

func termStart(property string) string { return ":" + clip(textfold.Case(property)) + "\x1f" }

func sortable(number float64) string {
	bits := math.Float64bits(number + 0) // which makes -0 into 0
	if bits>>63 == 1 {
		bits = ^bits
	} else {
		bits |= 1 << 63
	}
	return fmt.Sprintf("%016x", bits)
}

// Terms returns those of a note's properties, which are a JSON object.
func Terms(properties []byte) (terms []string) {
	var all map[string]Value
	_ = json.Unmarshal(properties, &all) // a record that is no note has none
	q := Query{Now: time.Unix(0, 0).UTC()}
	for name, value := range all {
		if isEmpty(value) {
			continue
		}
		start := termStart(name)
		if terms = append(terms, start+isSet); typeOf(value) != "list" {
			terms = append(terms, start+isText)
		}
		for _, item := range flatten(ListOf(q.typed(value, nil))) {
			if number, is := numberOf(item); is {
				terms = append(terms, start+hasNumber+sortable(number))
			} else if date, is := dateOf(item, time.UTC); is {
				terms = append(terms, start+hasDay+date.Format(time.DateOnly))
			}
			if typeOf(item) != "number" && typeOf(item) != "date" {
				terms = append(terms, start+hasName+nameTerm(item))
			}
		}
	}
	return terms
}

func nameTerm(value Value) string {
	if text, is := value.(string); is {
		value = linkFrom(strings.TrimPrefix(text, "#"))
	}
	return clip(NameOf(value))
}
