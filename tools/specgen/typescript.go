package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// typeScript declares the shapes for the app's scripts.
func typeScript(api *API) ([]byte, error) {
	out := []byte(generatedMark)
	shapes := api.modelShapes()
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		out = fmt.Appendf(out, "export type %s = %s;\n", name, scriptType(shapes[name]))
	}
	return out, nil
}

func scriptType(schema *Schema) string {
	var parts []string
	switch {
	case schema.Ref != "":
		return schema.Ref
	case schema.Enum != nil:
		for _, value := range schema.Enum {
			parts = append(parts, fmt.Sprintf("%q", value))
		}
		return strings.Join(parts, " | ")
	case schema.Items != nil:
		return "Array<" + scriptType(schema.Items) + ">"
	case jsonType(schema) == "object":
		for name, property := range properties(schema) {
			if !slices.Contains(schema.Required, name) {
				name += "?"
			}
			field := scriptType(property)
			if isNullable(property) {
				field += " | null"
			}
			parts = append(parts, fmt.Sprintf("\n  %s: %s;", name, field))
		}
		return "{" + strings.Join(parts, "") + "\n}"
	}
	return map[string]string{"string": "string", "integer": "number", "boolean": "boolean", "": "unknown"}[jsonType(schema)]
}
