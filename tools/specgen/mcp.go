package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// toolList is what tools/list answers to a token with every scope.
func toolList(api *API) any {
	var tools []object
	for _, o := range api.Tools() {
		annotations := object{}
		for hint, value := range o.Tool.Hints {
			annotations[hint+"Hint"] = value
		}
		input := rewrite(rewrite(o.ToolInput(), terse), withoutExtensions)
		tools = append(tools, object{
			"name": o.ID, "title": o.Summary, "description": o.Description, "annotations": annotations,
			"inputSchema": input, "outputSchema": api.envelope(o),
		})
	}
	return tools
}

// terse drops the descriptions inside an argument that repeats another tool's. Every model reads the whole list.
func terse(schema *Schema) *Schema {
	if schema.Extra["x-terse"] == nil {
		return schema
	}
	return rewrite(schema, func(part *Schema) *Schema { part.Description = ""; return part })
}

// Narrows reports whether the tool differs from the REST operation in its arguments or its reply.
func (o *Operation) Narrows() bool {
	return o.Tool.View != "" || len(o.ToolInput().Properties) < len(o.Input.Properties)
}

// Has reports whether a shape has a property.
func (api *API) Has(shape, property string) bool {
	return api.Shapes[shape] != nil && api.Shapes[shape].Properties[property] != nil
}

// AddsChangeID reports whether the tool's envelope names the change that a call made.
func (api *API) AddsChangeID(o *Operation) bool {
	return o.Writes() && !o.Tool.Closed && !api.Has(o.OutputName, "change_id")
}

// ToolInput is the operation's input without the arguments that only REST takes.
func (o *Operation) ToolInput() *Schema {
	return pick(o.Input, func(_ string, argument *Schema) bool { return argument.Extra["x-rest-only"] == nil })
}

// ToolOutputName names the shape inside the tool's envelope.
func (o *Operation) ToolOutputName() string {
	if o.Tool == nil {
		return ""
	}
	return cmp.Or(o.Tool.View, o.OutputName)
}

// envelope is a tool's output schema: {success, <key>, timestamp}, or a list's own fields in place of the key.
func (api *API) envelope(o *Operation) *Schema {
	w := outputWriter{shapes: api.Shapes, closed: o.Tool.Closed, omit: o.Tool.Omit, defs: map[string]*Schema{}, defNames: map[string]string{}}
	content := w.expand(o.Tool.Key, &Schema{Ref: o.ToolOutputName()})
	if key := o.Tool.Key; key != "" {
		if o.MayWithhold() && o.Tool.View == "" {
			content = &Schema{AnyOf: []*Schema{content, w.expand("", &Schema{Ref: "Receipt"})}}
		}
		content = &Schema{Properties: map[string]*Schema{key: content}, PropertyOrder: []string{key}, Required: []string{key}}
	}
	envelope := &Schema{Type: "object", Properties: map[string]*Schema{}}
	setProperty(envelope, "success", &Schema{Type: "boolean", Const: new(any(true))})
	for name, property := range properties(content) {
		setProperty(envelope, name, property)
	}
	if api.AddsChangeID(o) {
		setProperty(envelope, "change_id", &Schema{Type: "string", Format: "uuid", Description: "For changes_undo, unless nothing changed."})
	}
	if !o.Tool.Closed {
		setProperty(envelope, "omitted", &Schema{Type: "string", Description: "What was cut to keep the reply short."})
	}
	setProperty(envelope, "timestamp", &Schema{Type: "string", Format: "date-time"})
	envelope.Required = slices.Concat([]string{"success"}, content.Required, []string{"timestamp"})
	if len(w.defs) > 0 {
		envelope.Defs = w.defs
	}
	return w.finish(envelope)
}

// outputWriter lays a schema out as wott does: a list's items go in $defs under the list's name
// in the singular, and all else is inline. That also ends the recursion of subtasks.
type outputWriter struct {
	shapes   Shapes
	closed   bool
	omit     []string
	defs     map[string]*Schema
	defNames map[string]string // by shape
}

func (w outputWriter) expand(name string, schema *Schema) *Schema {
	expanded := *schema
	switch {
	case schema.Ref != "" && isNullable(schema):
		return &Schema{AnyOf: []*Schema{w.expand(name, w.shapes[schema.Ref]), {Type: "null"}}}
	case schema.Ref != "":
		return w.expand(name, overlay(w.shapes[schema.Ref], schema))
	case schema.Items != nil && schema.Items.Ref != "":
		shape := schema.Items.Ref
		if w.defNames[shape] == "" {
			singular := strings.TrimSuffix(name, "s")
			if slices.Contains(slices.Collect(maps.Values(w.defNames)), singular) { // two lists of one name
				singular = shape
			}
			w.defNames[shape] = singular
			w.defs[w.defNames[shape]] = w.expand(name, schema.Items)
		}
		expanded.Items = &Schema{Ref: "#/$defs/" + w.defNames[shape]}
	case schema.Properties != nil:
		expanded.Properties, expanded.PropertyOrder = map[string]*Schema{}, nil
		for field, property := range properties(schema) {
			if !slices.Contains(w.omit, field) {
				setProperty(&expanded, field, w.expand(field, property))
			}
		}
		isRecord := name != "" && !w.closed
		expanded.Required = slices.DeleteFunc(slices.Clone(schema.Required), func(field string) bool {
			return slices.Contains(w.omit, field) || isRecord && canBeEmpty(field, schema.Properties[field])
		})
	}
	return w.finish(&expanded)
}

// canBeEmpty is true of a field that a lean reply may leave out of a record.
func canBeEmpty(name string, field *Schema) bool {
	isFreeText := field.Type == "string" && field.Format == "" && field.Enum == nil && field.Extra["x-record"] == nil
	return isNullable(field) || isFreeText || field.Type == "array" || field.Type == "object" || field.Type == "" && field.Ref == "" || name == "priority"
}

func (w outputWriter) finish(schema *Schema) *Schema {
	if w.closed {
		schema = closed(schema)
	}
	return withoutExtensions(schema)
}

// Conversion is a Go expression that makes the shape view from value, which has the shape full.
func (api *API) Conversion(view, full, value string) string {
	var fields []string
	for name, property := range properties(api.Shapes[view]) {
		from := cmp.Or(extension(property, "x-from"), name)
		source := value + "." + goName(from)
		if property.Items != nil {
			item, fullItem := property.Items.Ref, api.Shapes[full].Properties[from].Items.Ref
			source = fmt.Sprintf("each(%s, func(item model.%s) model.%s {\nreturn %s\n})",
				source, fullItem, item, api.Conversion(item, fullItem, "item"))
		}
		fields = append(fields, goName(name)+": "+source+",\n")
	}
	return fmt.Sprintf("model.%s{\n%s}", view, strings.Join(fields, ""))
}
