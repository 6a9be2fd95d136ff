package main

import (
	"maps"
	"slices"
	"strings"
)

type object = map[string]any

// publishedDocument is the complete OpenAPI document that the server publishes.
func publishedDocument(api *API) any { return documentWriter{api, false}.document() }

// annotatedDocument is oapi-codegen's input: the same, with the Go types of gen/model.
func annotatedDocument(api *API) any { return documentWriter{api, true}.document() }

type documentWriter struct {
	*API
	forGo bool
}

func (w documentWriter) document() object {
	var document object
	if err := w.source.Decode(&document); err != nil {
		panic(err) // loadAPI has decoded the same nodes
	}
	paths, used := object{}, []string{"Error", "Receipt"}
	for _, o := range w.Operations {
		if w.forGo && o.Access.Login { // a program has no login
			continue
		} else if paths[o.Path] == nil {
			paths[o.Path] = object{}
		}
		paths[o.Path].(object)[strings.ToLower(o.Method)] = w.operation(o)
		used = append(used, o.OutputName)
		for _, argument := range properties(w.Shapes[o.InputName]) {
			rewrite(argument, func(part *Schema) *Schema { used = append(used, part.Ref); return part })
		}
	}
	schemas := object{}
	for name, shape := range w.Shapes.reachable(used...) {
		schemas[name] = w.schema(shape, "model."+name)
	}
	components := document["components"].(object)
	components["schemas"] = schemas
	delete(components, "responses")
	delete(document, "x-documents")
	document["paths"] = paths
	return document
}

func (w documentWriter) operation(o *Operation) object {
	security := []object{{"token": o.Access.Scopes}}
	if o.Access.AnyScope != nil {
		security = nil
		for _, scope := range o.Access.AnyScope {
			security = append(security, object{"token": []string{scope}})
		}
	}
	operation := object{
		"operationId": o.ID, "summary": o.Summary, "description": o.Description,
		"tags":       []string{strings.Split(o.Path, "/")[1]},
		"security":   security,
		"parameters": w.parameters(o),
		"responses":  object{o.Status: w.success(o), "default": w.response("Error", w.reference("Error"))},
		"x-role":     o.Access.Role, "x-example": o.Example,
	}
	if o.Access.Login {
		operation["security"], operation["servers"] = []object{{"login": []string{}}}, []object{{"url": "/app/api/v1"}}
	}
	if o.Ranges && !w.forGo {
		part := maps.Clone(w.success(o))
		part["description"] = "The part that Range asks for."
		operation["responses"].(object)["206"] = part
	}
	if o.RequestBody != nil {
		operation["requestBody"] = o.RequestBody
	} else if o.HasBody() {
		operation["requestBody"] = w.body(o)
	}
	return operation
}

func (w documentWriter) parameters(o *Operation) []object {
	parameters := []object{}
	input := w.Shapes[o.InputName]
	for name, argument := range properties(input) {
		if o.Location(name) == "body" {
			continue
		}
		parameter := object{
			"name": name, "in": o.Location(name), "required": slices.Contains(input.Required, name),
			"schema": w.schema(argument, goType(argument, "model.")),
		}
		if description := o.Input.Properties[name].Description; description != "" {
			parameter["description"] = description
		}
		if example, given := o.Example[name]; given {
			parameter["example"] = example
		}
		parameters = append(parameters, parameter)
	}
	if !w.forGo { // a Go client sets headers in a request editor
		for _, name := range o.requestHeaders() {
			parameters = append(parameters, object{"$ref": "#/components/parameters/" + name})
		}
	}
	return parameters
}

func (o *Operation) requestHeaders() []string {
	names := []string{"Workspace"}
	if o.Writes() && !o.Access.Login {
		names = append(names, "IdempotencyKey")
	}
	if o.Input.Properties["if_version"] != nil {
		names = append(names, "IfMatch")
	}
	if o.Ranges {
		names = append(names, "Range")
	}
	return names
}

func (w documentWriter) body(o *Operation) object {
	inBody := func(name string, _ *Schema) bool { return o.Location(name) == "body" }
	body := closed(pick(w.Shapes[o.InputName], inBody))
	schema := w.schema(body, "")
	if w.forGo {
		for name := range properties(body) {
			schema.Properties[name] = &Schema{Type: "string", Extra: object{
				"x-go-type": fieldType(body, name, "model."), "x-go-type-skip-optional-pointer": true,
				"x-omitempty": false, "x-omitzero": !slices.Contains(body.Required, name),
			}}
		}
	}
	example := maps.Clone(o.Example)
	maps.DeleteFunc(example, func(name string, _ any) bool { return !inBody(name, nil) })
	return object{
		"required": len(body.Required) > 0 || o.Updates() || w.forGo,
		"content":  object{"application/json": object{"schema": schema, "example": example}},
	}
}

func (w documentWriter) success(o *Operation) object {
	if o.OutputName == "" {
		return o.Responses[o.Status]
	}
	schema := w.reference(o.OutputName)
	if o.MayWithhold() && !w.forGo { // in Go a receipt decodes as a record with most fields empty
		schema = &Schema{AnyOf: []*Schema{schema, w.reference("Receipt")}}
	}
	response, headers := w.response(o.OutputName, schema), object{}
	for name, sent := range map[string]bool{"ETag": w.Has(o.OutputName, "version"), "Beryl-Change-Id": o.Writes() && !o.Access.Login} {
		if sent && !w.forGo {
			headers[name], response["headers"] = object{"$ref": "#/components/headers/" + name}, headers
		}
	}
	return response
}

func (w documentWriter) response(name string, schema *Schema) object {
	shared := child(child(child(&w.source, "components"), "responses"), name)
	return object{
		"description": child(shared, "description").Value,
		"content":     object{"application/json": object{"schema": schema}},
	}
}

func (w documentWriter) reference(name string) *Schema {
	return &Schema{Ref: "#/components/schemas/" + name}
}

// schema renders a schema for the document. For Go it is only a stand-in for a type, if one is given.
func (w documentWriter) schema(schema *Schema, typeName string) *Schema {
	if w.forGo && typeName != "" {
		return &Schema{Type: "string", Extra: object{"x-go-type": typeName}}
	}
	return rewrite(schema, func(part *Schema) *Schema {
		if part.Ref != "" {
			part.Ref = w.reference(part.Ref).Ref
			if isNullable(part) {
				return &Schema{AnyOf: []*Schema{withoutExtensions(part), {Type: "null"}}}
			}
		}
		if limit := extension(part, "x-limit"); limit != "" {
			part.Extra = object{"x-limit": limit}
			return part
		}
		return withoutExtensions(part)
	})
}
