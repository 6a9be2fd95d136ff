package bases

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// property decodes only the one that is asked for, since a query may look at every note. A name in another case will do.
func (q *Query) property(file *File, name string) Value {
	if file == nil || len(file.Properties) <= len("{}") || !q.spend(len(file.Properties)/64) {
		return nil
	}
	q.source = *bytes.NewBuffer(file.Properties)
	q.decoder.Reset(&q.source, jsontext.AllowDuplicateNames(true))
	var found Value
	for _, err := q.decoder.ReadToken(); err == nil && q.decoder.PeekKind() == '"'; {
		key, _ := q.decoder.ReadValue()
		if key = key[1 : len(key)-1]; bytes.IndexByte(key, '\\') >= 0 {
			key, _ = jsontext.AppendUnquote(nil, `"`+string(key)+`"`)
		}
		if isExact := string(key) == name; isExact || found == nil && strings.EqualFold(string(key), name) {
			found = nil
			if err = json.UnmarshalDecode(&q.decoder, &found); isExact {
				break
			}
		} else {
			err = q.decoder.SkipValue()
		}
	}
	return q.typed(found, file)
}

func (q *Query) properties(file *File) Value {
	all := map[string]Value{}
	if file != nil && file.IsNote && q.spend(len(file.Properties)) {
		_ = json.Unmarshal(file.Properties, &all) // the write path has encoded it
	}
	return q.typed(all, file)
}

// typed makes links and dates of the texts that are those, as Obsidian does.
func (q *Query) typed(value Value, in *File) Value {
	switch value := value.(type) {
	case []Value:
		for i, item := range value {
			value[i] = q.typed(item, in)
		}
	case map[string]Value:
		for key, item := range value {
			value[key] = q.typed(item, in)
		}
	case string:
		if link, is := wikilinkIn(value); is {
			link.From = in
			return link
		} else if date, is := dateOf(value, q.Now.Location()); is {
			return date
		}
	}
	return value
}

// wikilinkIn reads a text that is one wikilink and nothing else.
func wikilinkIn(text string) (Link, bool) {
	inside, opens := strings.CutPrefix(strings.TrimPrefix(text, "!"), "[[")
	inside, closes := strings.CutSuffix(inside, "]]")
	if !opens || !closes || strings.Contains(inside, "]]") {
		return Link{}, false
	}
	name, shown, _ := strings.Cut(inside, "|")
	target, _, _ := strings.Cut(name, "#")
	return Link{Target: strings.TrimSpace(target), Shown: strings.TrimSpace(shown)}, true
}

func linkFrom(text string) Link {
	if link, is := wikilinkIn(text); is {
		return link
	}
	return Link{Target: text}
}

// TypeOf names a property's type for a person, as "list of link".
func TypeOf(value Value) string {
	switch list, isList := value.([]Value); {
	case isEmpty(value):
		return "empty"
	case isList && !isEmpty(list[0]):
		return "list of " + TypeOf(list[0])
	case typeOf(value) == "string":
		return "text"
	default:
		return typeOf(value)
	}
}

// Properties returns all of a file's.
func (q *Query) Properties(file *File) map[string]Value {
	q.made = 0
	all, _ := q.properties(file).(map[string]Value)
	return all
}
