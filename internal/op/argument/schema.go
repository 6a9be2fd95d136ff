// Package argument turns what a caller sent into input that an operation can trust.
//
// Models pad calls with nulls and blanks and send values as JSON text, so arguments are tidied
// before they are validated, but never in a way that could change stored data by accident.
package argument

import (
	"encoding/json"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"beryl/gen/limit"
	"beryl/gen/model"
)

// Schema is an operation's input schema, or a part of one, ready for use.
type Schema struct {
	*jsonschema.Schema
	// Fields are an object's properties.
	Fields map[string]*Schema
	// Record is the kind of record that an id argument names.
	Record model.Kind

	item      *Schema
	validator *jsonschema.Resolved
	jsonType  string
	nullable  bool
	limit     limit.Limit
	// In an update a blank could overwrite something, so it is refused unless it has a meaning.
	inUpdate, blankHasMeaning bool
	isUpdate                  bool // it is the whole of an update's arguments
	guard                     bool // it changes nothing itself, as if_version does not
}

// MustCompile prepares the input schema of a read, a create or an action.
func MustCompile(schema string) *Schema { return mustCompile(schema, false) }

// MustCompileUpdate prepares the input schema of an update.
func MustCompileUpdate(schema string) *Schema { return mustCompile(schema, true) }

func mustCompile(text string, inUpdate bool) *Schema {
	var source jsonschema.Schema
	if err := json.Unmarshal([]byte(text), &source); err != nil {
		panic(err)
	}
	schema := compile(&source, inUpdate)
	schema.isUpdate = inUpdate
	return schema
}

func compile(source *jsonschema.Schema, inUpdate bool) *Schema {
	validator, err := source.CloneSchemas().Resolve(nil)
	if err != nil {
		panic(err)
	}
	isUpdate := source.Extra["x-update"] != nil
	inUpdate = inUpdate || isUpdate
	record, _ := source.Extra["x-record"].(string)
	limitName, _ := source.Extra["x-limit"].(string)
	s := &Schema{
		Schema: source, Fields: map[string]*Schema{}, Record: model.Kind(record),
		validator: validator, jsonType: source.Type, nullable: slices.Contains(source.Types, "null"),
		limit: limit.ByName[limitName], inUpdate: inUpdate, blankHasMeaning: source.Extra["x-blank"] != nil,
		isUpdate: isUpdate, guard: source.Extra["x-guard"] != nil,
	}
	if s.nullable {
		s.jsonType = source.Types[0]
	}
	if source.Items != nil {
		s.item = compile(source.Items, inUpdate)
	}
	for name, property := range source.Properties {
		s.Fields[name] = compile(property, inUpdate)
	}
	return s
}
