package view

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"beryl/gen/operation"
	"beryl/internal/op"
)

// OpenAPI is as much of the document as the reference shows.
type OpenAPI struct {
	Paths      map[string]map[string]route
	Components struct {
		Schemas    map[string]schema
		Parameters map[string]parameter
	}
}

type route struct {
	Summary, Description string
	Tags                 []string
	Parameters           []parameter
	RequestBody          payload
	Responses            map[string]payload
}

type parameter struct {
	Name, In, Description string
	Required              bool
	Schema                schema
}

type payload struct {
	Description string
	Content     map[string]struct {
		Schema  schema
		Example json.RawMessage
	}
}

type schema struct {
	Ref         string `json:"$ref"`
	Type        any
	Description string
	Enum        []any
	Required    []string
	Properties  map[string]schema
	Items       *schema
	AnyOf       []schema
}

const jsonType = "application/json"

type endpoint struct {
	*op.Operation
	route
}

// families groups the operations by their tags, in the spec's order.
func (d OpenAPI) families() (names []string, endpoints map[string][]endpoint) {
	endpoints = map[string][]endpoint{}
	for _, each := range operation.All {
		if each.NeedsLogin { // the reference is for programs
			continue
		}
		described := d.Paths[each.Path][strings.ToLower(each.Method)]
		family := described.Tags[0]
		if endpoints[family] == nil {
			names = append(names, family)
		}
		endpoints[family] = append(endpoints[family], endpoint{each, described})
	}
	return names, endpoints
}

func (r route) arguments() []parameter {
	own := slices.DeleteFunc(slices.Clone(r.Parameters), func(each parameter) bool { return each.Name == "" })
	return append(own, r.RequestBody.Content[jsonType].Schema.fields()...)
}

func (r route) example() string {
	if example := r.RequestBody.Content[jsonType].Example; example != nil {
		indented, _ := json.MarshalIndent(example, "", "  ") // it has been decoded
		return string(indented)
	}
	return ""
}

// fields has the required ones first.
func (s schema) fields() (fields []parameter) {
	for _, name := range slices.Concat(s.Required, slices.Sorted(maps.Keys(s.Properties))) {
		if required := slices.Contains(s.Required, name); !required || len(fields) < len(s.Required) {
			fields = append(fields, parameter{Name: name, Required: required, Description: s.Properties[name].Description, Schema: s.Properties[name]})
		}
	}
	return fields
}

// named is the shape that a schema refers to, through any list or choice.
func (s schema) named() string {
	switch {
	case s.Items != nil:
		return s.Items.named()
	case s.AnyOf != nil:
		return s.AnyOf[0].named()
	default:
		return s.Ref[strings.LastIndexByte(s.Ref, '/')+1:]
	}
}

func (s schema) String() string {
	choice := func(options []any) string {
		names := make([]string, len(options))
		for i, option := range options {
			names[i] = fmt.Sprint(option)
		}
		return strings.Join(names, " | ")
	}
	switch types, several := s.Type.([]any); {
	case s.Items != nil:
		return "list of " + s.Items.String()
	case s.Enum != nil:
		return choice(s.Enum)
	case s.named() != "":
		return s.named()
	case several:
		return choice(types)
	case s.Properties != nil:
		return "{" + strings.Join(slices.Sorted(maps.Keys(s.Properties)), ", ") + "}"
	case s.Type == nil:
		return "any"
	default:
		return fmt.Sprint(s.Type)
	}
}

func sortedKeys[Value any](entries map[string]Value) []string {
	return slices.Sorted(maps.Keys(entries))
}
