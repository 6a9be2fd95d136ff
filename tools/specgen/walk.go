package main

import (
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// entries yields a YAML mapping in the order in which it was written.
func entries(mapping *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(pair[0].Value, pair[1]) {
				return
			}
		}
	}
}

func child(mapping *yaml.Node, key string) *yaml.Node {
	for name, value := range entries(mapping) {
		if name == key {
			return value
		}
	}
	return &yaml.Node{}
}

// properties yields an object's properties in the order in which they were written.
func properties(object *Schema) iter.Seq2[string, *Schema] {
	return func(yield func(string, *Schema) bool) {
		for _, name := range object.PropertyOrder {
			if !yield(name, object.Properties[name]) {
				return
			}
		}
	}
}

func setProperty(object *Schema, name string, property *Schema) {
	if object.Properties[name] == nil {
		object.PropertyOrder = append(object.PropertyOrder, name)
	}
	object.Properties[name] = property
}

// pick returns a copy of an object with only some of its properties.
func pick(object *Schema, keep func(name string, property *Schema) bool) *Schema {
	picked := *object
	picked.Properties, picked.PropertyOrder, picked.Required = map[string]*Schema{}, nil, nil
	for name, property := range properties(object) {
		if !keep(name, property) {
			continue
		}
		setProperty(&picked, name, property)
		if slices.Contains(object.Required, name) {
			picked.Required = append(picked.Required, name)
		}
	}
	return &picked
}

// rewrite returns a copy of a schema in which change has been applied to every part, innermost first.
func rewrite(schema *Schema, change func(*Schema) *Schema) *Schema {
	changed := *schema
	if schema.Items != nil {
		changed.Items = rewrite(schema.Items, change)
	}
	if schema.Properties != nil {
		changed.Properties = map[string]*Schema{}
		for name, property := range properties(schema) {
			changed.Properties[name] = rewrite(property, change)
		}
	}
	return change(&changed)
}

func withoutExtensions(schema *Schema) *Schema {
	schema.Extra = nil
	return schema
}

// closed makes an object refuse properties that it does not declare.
func closed(schema *Schema) *Schema {
	if schema.Type == "object" {
		schema.AdditionalProperties = &Schema{Not: &Schema{}}
	}
	return schema
}

// inline returns a shape that refers to no other. It must not be recursive.
func (shapes Shapes) inline(schema *Schema) *Schema {
	return rewrite(schema, func(part *Schema) *Schema {
		if part.Ref == "" {
			return part
		}
		return overlay(shapes.inline(shapes[part.Ref]), part)
	})
}

// reachable returns the named shapes and all that they refer to.
func (shapes Shapes) reachable(names ...string) Shapes {
	found := Shapes{}
	var visit func(part *Schema) *Schema
	visit = func(part *Schema) *Schema {
		if part.Ref != "" && found[part.Ref] == nil {
			found[part.Ref] = shapes[part.Ref]
			rewrite(shapes[part.Ref], visit)
		}
		return part
	}
	for _, name := range names {
		visit(&Schema{Ref: name})
	}
	return found
}

func lastSegment(ref string) string { return ref[strings.LastIndex(ref, "/")+1:] }
