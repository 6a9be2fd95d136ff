package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Row is one line of a table of arguments or fields in the tool reference.
type Row struct {
	Name, Type, Notes string
}

// Rows describes an object's properties.
func (api *API) Rows(object *Schema, isInput bool) []Row {
	var rows []Row
	for name, property := range properties(object) {
		var notes []string
		if required := slices.Contains(object.Required, name); required && isInput {
			notes = append(notes, "Required")
		} else if !required && !isInput {
			notes = append(notes, "Optional")
		}
		if property.Extra["x-rest-only"] != nil {
			notes = append(notes, "REST only")
		}
		if property.Description != "" {
			notes = append(notes, strings.TrimSuffix(property.Description, "."))
		}
		if limit := api.limit(extension(property, "x-limit")); limit != nil && isInput {
			notes = append(notes, "At most "+limit.Amount())
		}
		rows = append(rows, Row{name, api.typeName(property), strings.Join(notes, ". ")})
	}
	return rows
}

func (api *API) typeName(schema *Schema) string {
	name := cmp.Or(jsonType(schema), "any")
	switch {
	case schema.Ref != "" && api.Shapes[schema.Ref].Enum == nil:
		name = fmt.Sprintf("[%s](#%s)", schema.Ref, strings.ToLower(schema.Ref))
	case schema.Ref != "":
		name = api.typeName(api.Shapes[schema.Ref])
	case schema.Enum != nil:
		var values []string
		for _, value := range schema.Enum {
			values = append(values, fmt.Sprintf("`%s`", value))
		}
		name = strings.Join(values, ", ")
	case schema.Items != nil:
		name = "list of " + api.typeName(schema.Items)
	case schema.Properties != nil:
		name = "`{" + strings.Join(schema.PropertyOrder, ", ") + "}`"
	case extension(schema, "x-record") != "":
		name = extension(schema, "x-record") + " id"
	case schema.Format != "":
		name = schema.Format
	case schema.Maximum != nil:
		name = fmt.Sprintf("integer, %v to %v", *schema.Minimum, *schema.Maximum)
	}
	if isNullable(schema) {
		name += " or null"
	}
	return name
}

// ReplyShapes names every object that a reply can hold, in alphabetical order.
func (api *API) ReplyShapes() []string {
	names := []string{"Error", "Receipt"}
	for _, o := range api.ForTokens() {
		names = append(names, o.OutputName, o.ToolOutputName())
	}
	return api.objects(names)
}

// DocumentShapes is ReplyShapes for what is stored in files.
func (api *API) DocumentShapes() []string { return api.objects(api.Documents) }

func (api *API) objects(names []string) []string {
	shapes := api.Shapes.reachable(names...)
	maps.DeleteFunc(shapes, func(_ string, shape *Schema) bool { return shape.Enum != nil })
	return slices.Sorted(maps.Keys(shapes))
}

// Amount says a limit as people would.
func (l Limit) Amount() string {
	const kiB, miB, giB = 1 << 10, 1 << 20, 1 << 30
	switch {
	case l.Unit == "bytes" && l.Max%giB == 0:
		return fmt.Sprintf("%d GiB", l.Max/giB)
	case l.Unit == "bytes" && l.Max%miB == 0:
		return fmt.Sprintf("%d MiB", l.Max/miB)
	case l.Unit == "bytes" && l.Max%kiB == 0:
		return fmt.Sprintf("%d KiB", l.Max/kiB)
	default:
		return strconv.Itoa(l.Max) + " " + l.Unit
	}
}
