package main

import (
	"slices"
	"strings"
)

const (
	uuidImport     = "github.com/google/uuid"
	nullableImport = "github.com/oapi-codegen/nullable"
)

// goName turns a name from the spec into an exported Go name, as the other generators do.
func goName(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == ':' }) {
		if word == "id" || word == "url" {
			word = strings.ToUpper(word)
		}
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return out.String()
}

func isNullable(schema *Schema) bool {
	return slices.Contains(schema.Types, "null") || schema.Extra["x-nullable"] != nil
}

func jsonType(schema *Schema) string {
	if schema.Types != nil {
		return schema.Types[0]
	}
	return schema.Type
}

// goType is the Go type of a value that is present and not null. Shapes get the given prefix.
func goType(schema *Schema, prefix string) string {
	switch {
	case schema.Ref != "":
		return prefix + schema.Ref
	case schema.Items != nil:
		return "[]" + goType(schema.Items, prefix)
	case schema.Extra["x-blank"] != nil: // even an id, since it may be empty
		return "string"
	case extension(schema, "x-record") != "" || schema.Format == "uuid":
		return "uuid.UUID"
	case schema.Format == "date-time":
		return "time.Time"
	}
	return map[string]string{"string": "string", "integer": "int", "boolean": "bool", "": "any"}[jsonType(schema)]
}

// fieldType is the Go type of an object's property. It keeps absent, null and a value apart.
func fieldType(object *Schema, name, prefix string) string {
	property, required := object.Properties[name], slices.Contains(object.Required, name)
	plain := goType(property, prefix)
	switch {
	case plain == "any":
		return plain
	case isNullable(property) && !required:
		return "nullable.Nullable[" + plain + "]"
	case isNullable(property), !required && property.Items == nil:
		return "*" + plain
	default:
		return plain
	}
}

// modelShapes returns every shape in use.
func (api *API) modelShapes() Shapes {
	names := append([]string{"Error", "Receipt", "Role"}, api.Documents...)
	for _, o := range api.Operations {
		names = append(names, o.InputName, o.OutputName, o.ToolOutputName())
	}
	return api.Shapes.reachable(names...)
}

// modelBundle is go-jsonschema's input: the shapes, with their fields' Go types spelt out.
func modelBundle(api *API) any {
	bundle := &Schema{Title: "Beryl", Defs: map[string]*Schema{}}
	for name, shape := range api.modelShapes() {
		typed := rewrite(shape, withoutExtensions)
		for field, property := range properties(typed) {
			isGuard := shape.Properties[field].Extra["x-guard"] != nil
			typed.Properties[field] = goField(property.Description, fieldType(shape, field, ""), isGuard)
		}
		if typed.Type == "object" && len(typed.Properties) == 0 {
			typed = goField("", "struct{}", false)
		}
		bundle.Defs[name] = typed
	}
	return bundle
}

func goField(description, typeName string, isGuard bool) *Schema {
	imports := []string{}
	for qualifier, path := range map[string]string{"uuid.": uuidImport, "nullable.": nullableImport, "time.": "time"} {
		if strings.Contains(typeName, qualifier) {
			imports = append(imports, path)
		}
	}
	slices.Sort(imports)
	field := map[string]any{"type": typeName, "imports": imports, "nillable": true}
	if isGuard {
		field["extraTags"] = map[string]string{"guard": "true"}
	}
	return &Schema{Description: description, Extra: map[string]any{"goJSONSchema": field}}
}
