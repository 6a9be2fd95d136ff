package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
)

// Schema is a JSON Schema. Once loaded it has no allOf, and its Ref is the bare name of a shape.
type Schema = jsonschema.Schema

// Shapes holds the objects and enums of spec/schemas by name. Each becomes a Go type; every other
// definition is copied into the places that refer to it.
type Shapes map[string]*Schema

func loadShapes(spec fs.FS) (Shapes, error) {
	files, err := fs.Glob(spec, "schemas/*.yaml")
	if err != nil {
		return nil, err
	}
	source := definitions{}
	for _, file := range files {
		if err := source.read(spec, file); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	shapes := Shapes{}
	for name, def := range source {
		if !def.isShape() {
			continue
		}
		if shapes[name], err = source.flatten(def.file, def.schema); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", def.file, name, err)
		}
	}
	return shapes, nil
}

// definitions are the $defs of every schema file, as written.
type definitions map[string]definition

type definition struct {
	file   string
	schema *Schema
}

func (d definition) isShape() bool {
	return d.schema.Type == "object" || d.schema.AllOf != nil || d.schema.Enum != nil
}

func (defs definitions) read(spec fs.FS, file string) error {
	var document struct {
		Defs map[string]yaml.Node `yaml:"$defs"`
	}
	if err := readYAML(spec, file, &document); err != nil {
		return err
	}
	for name, node := range document.Defs {
		if other, taken := defs[name]; taken {
			return fmt.Errorf("%s is also defined in %s", name, other.file)
		}
		var value any
		if err := node.Decode(&value); err != nil {
			return err
		}
		schema := new(Schema)
		if err := viaJSON(schema, value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		keepPropertyOrder(schema, &node)
		defs[name] = definition{path.Base(file), schema}
	}
	return nil
}

func keepPropertyOrder(schema *Schema, node *yaml.Node) {
	for name := range entries(child(node, "properties")) {
		schema.PropertyOrder = append(schema.PropertyOrder, name)
	}
	for i, part := range schema.AllOf {
		keepPropertyOrder(part, child(node, "allOf").Content[i])
	}
}

// flatten returns a copy of a schema with allOf merged and every reference resolved.
func (defs definitions) flatten(file string, schema *Schema) (*Schema, error) {
	if schema.Ref != "" {
		return defs.follow(file, schema)
	}
	flat := *schema
	if schema.Items != nil {
		var err error
		flat.Items, err = defs.flatten(file, schema.Items)
		return &flat, err
	}
	if schema.AllOf == nil && schema.Properties == nil {
		return &flat, nil
	}
	flat.Type, flat.AllOf, flat.Properties, flat.PropertyOrder = "object", nil, map[string]*Schema{}, nil
	for _, part := range schema.AllOf {
		source := definition{file, part}
		var err error
		if part.Ref != "" {
			if _, source, err = defs.lookup(file, part.Ref); err != nil {
				return nil, err
			}
		}
		if part, err = defs.flatten(source.file, source.schema); err != nil {
			return nil, err
		}
		flat.Required = slices.Concat(flat.Required, part.Required)
		for name, property := range properties(part) {
			setProperty(&flat, name, property)
		}
	}
	for name, property := range properties(schema) {
		property, err := defs.flatten(file, property)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		setProperty(&flat, name, property)
	}
	return &flat, nil
}

// follow resolves a $ref. Keywords written beside it win over the target's.
func (defs definitions) follow(file string, reference *Schema) (*Schema, error) {
	name, target, err := defs.lookup(file, reference.Ref)
	if err != nil {
		return nil, err
	}
	own := *reference
	if target.isShape() {
		own.Ref = name
		return &own, nil
	}
	base, err := defs.flatten(target.file, target.schema)
	if err != nil {
		return nil, err
	}
	own.Ref = ""
	return overlay(base, &own), nil
}

// lookup finds FILE#/$defs/NAME, or one of its properties.
func (defs definitions) lookup(file, ref string) (string, definition, error) {
	in, pointer, _ := strings.Cut(ref, "#/$defs/")
	name, property, ofProperty := strings.Cut(pointer, "/properties/")
	target, found := defs[name]
	if found && ofProperty {
		target.schema, found = target.schema.Properties[property]
	}
	if !found || target.file != cmp.Or(in, file) {
		return "", target, fmt.Errorf("nothing is defined at %s", ref)
	}
	return name, target, nil
}

// overlay returns a copy of base with the keywords that a reference may set for itself.
func overlay(base, own *Schema) *Schema {
	merged := base.CloneSchemas()
	merged.Description = cmp.Or(own.Description, base.Description)
	merged.MinLength = cmp.Or(own.MinLength, base.MinLength)
	merged.Extra = map[string]any{}
	maps.Copy(merged.Extra, base.Extra)
	maps.Copy(merged.Extra, own.Extra)
	return merged
}

func readYAML(spec fs.FS, file string, into any) error {
	content, err := fs.ReadFile(spec, file)
	if err != nil {
		return err
	}
	return yaml.Unmarshal(content, into)
}

func viaJSON(into, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}
