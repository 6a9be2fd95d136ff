package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// API is the whole spec, loaded and checked.
type API struct {
	Operations []*Operation
	Limits     []Limit
	Shapes     Shapes
	// Documents names the shapes that are stored in files.
	Documents []string
	source    yaml.Node
}

// Limit is one entry of x-limits.
type Limit struct {
	Name, Of, Unit string
	Max            int
}

// Operation is one entry of openapi.yaml.
type Operation struct {
	ID                   string `yaml:"operationId"`
	Summary, Description string
	Handler              string         `yaml:"x-handler"`
	Access               Access         `yaml:"x-access"`
	Tool                 *Tool          `yaml:"x-mcp"`
	InputName            string         `yaml:"x-input"`
	Example              map[string]any `yaml:"x-example"`
	Upload               string         `yaml:"x-upload"` // the limit on a body of raw bytes
	Ranges               bool           `yaml:"x-ranges"`
	Transaction          string         `yaml:"x-transaction"`
	RequestBody          any            `yaml:"requestBody"`
	Responses            map[string]map[string]any

	Method, Path string  `yaml:"-"`
	Status       string  `yaml:"-"`
	OutputName   string  `yaml:"-"` // empty when the reply is a stream of bytes
	Input        *Schema `yaml:"-"` // closed, and with no references
}

// Access says who may call an operation.
type Access struct {
	Scopes         []string
	AnyScope       []string `yaml:"anyScope"`
	Login          bool     // only a person in a browser may, and no token
	Role           string
	WorkspaceRole  string `yaml:"workspaceRole"` // one that is needed in the workspace even if the call names a project
	Reply          string // the scope that it takes to see a write's reply, or ownReply
	WholeWorkspace bool   `yaml:"wholeWorkspace"`
}

// ownReply says that a write's function itself shows only what its caller may read.
const ownReply = "own"

// Tool says how an operation is served over MCP.
type Tool struct {
	Hints    map[string]bool
	Key      string // where the record goes in the envelope; a list has none
	View     string // a narrower shape than REST's reply
	Closed   bool
	Omit     []string // fields that the tool's reply leaves out, wherever they are
	Resource string
}

func loadAPI(spec fs.FS) (*API, error) {
	shapes, err := loadShapes(spec)
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := readYAML(spec, "openapi.yaml", &document); err != nil {
		return nil, fmt.Errorf("openapi.yaml: %w", err)
	}
	api := &API{Shapes: shapes, source: *document.Content[0]}
	for name, node := range entries(child(&api.source, "x-limits")) {
		limit := Limit{Name: name}
		if err := decodeStrictly(node, &limit); err != nil {
			return nil, fmt.Errorf("limit %s: %w", name, err)
		}
		api.Limits = append(api.Limits, limit)
	}
	if err := child(&api.source, "x-documents").Decode(&api.Documents); err != nil {
		return nil, fmt.Errorf("x-documents: %w", err)
	}
	for path, item := range entries(child(&api.source, "paths")) {
		for method, node := range entries(item) {
			if method == "parameters" {
				continue
			}
			if err := api.add(strings.ToUpper(method), path, node); err != nil {
				return nil, fmt.Errorf("%s %s: %w", method, path, err)
			}
		}
	}
	return api, nil
}

func (api *API) add(method, path string, node *yaml.Node) error {
	operation := &Operation{Method: method, Path: path}
	if err := decodeStrictly(node, operation); err != nil {
		return err
	}
	for status, response := range operation.Responses {
		operation.Status = status
		// A shared response is named after the shape that it holds.
		if ref, shared := response["$ref"].(string); shared {
			operation.OutputName = lastSegment(ref)
		}
	}
	if api.Shapes[operation.InputName] == nil {
		return fmt.Errorf("x-input %q names no schema", operation.InputName)
	}
	operation.Input = api.Closed(operation.InputName)
	api.Operations = append(api.Operations, operation)
	return api.check(operation)
}

// Closed returns a shape with no references, which takes no other properties.
func (api *API) Closed(shape string) *Schema {
	return rewrite(api.Shapes.inline(api.Shapes[shape]), closed)
}

// decodeStrictly refuses unknown keys, so that a misspelt rule is not silently dropped.
func decodeStrictly(node *yaml.Node, into any) error {
	var expanded any
	if err := node.Decode(&expanded); err != nil {
		return err
	}
	text, err := yaml.Marshal(expanded)
	if err != nil {
		return err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return decoder.Decode(into)
}

// Tools returns the operations that are served over MCP.
func (api *API) Tools() []*Operation {
	return slices.DeleteFunc(slices.Clone(api.Operations), func(o *Operation) bool { return o.Tool == nil })
}

// ForTokens returns the operations that need no login.
func (api *API) ForTokens() []*Operation {
	return slices.DeleteFunc(slices.Clone(api.Operations), func(o *Operation) bool { return o.Access.Login })
}

// Writes reports whether the operation may change anything.
func (o *Operation) Writes() bool { return o.Method != http.MethodGet }

// Mode names how its transaction begins, as internal/postgres does.
func (o *Operation) Mode() string {
	if o.Writes() {
		return "Write"
	}
	return cmp.Or(o.Transaction, "Read")
}

// MayWithhold reports whether a caller could be allowed the write and not its reply.
func (o *Operation) MayWithhold() bool {
	return o.Writes() && !o.Access.Login && o.Access.Reply != ownReply
}

// Updates reports whether the operation overwrites fields, so that a blank could do harm.
func (o *Operation) Updates() bool { return o.Method == http.MethodPatch }

// Streams reports whether the request or the reply is raw bytes.
func (o *Operation) Streams() bool { return o.RequestBody != nil || o.OutputName == "" }

// Scopes returns the scopes that the operation names, whether it needs all or any.
func (o *Operation) Scopes() []string { return slices.Concat(o.Access.Scopes, o.Access.AnyScope) }

// Location says where an argument travels in REST: path, query or body.
func (o *Operation) Location(argument string) string {
	switch {
	case strings.Contains(o.Path, "{"+argument+"}"):
		return "path"
	case o.RequestBody != nil || o.Method == http.MethodGet || o.Method == http.MethodDelete:
		return "query"
	default:
		return "body"
	}
}

// HasBody reports whether any argument travels in a JSON body.
func (o *Operation) HasBody() bool {
	return slices.ContainsFunc(o.Input.PropertyOrder, func(name string) bool { return o.Location(name) == "body" })
}
