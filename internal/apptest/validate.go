package apptest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	generated "beryl/gen/rest"
	"beryl/gen/tool"
	"beryl/internal/serve/mcp"
	"beryl/internal/serve/rest"
)

// published is what clients are told to expect. The validator is not the server's own, and checks formats.
var published = sync.OnceValue(func() *schemas {
	s := &schemas{compiler: jsonschema.NewCompiler(), routes: http.NewServeMux()}
	s.compiler.AssertFormat()
	document := mustParse(generated.Document)
	err := s.compiler.AddResource("urn:openapi", document)
	for path, item := range document.(Args)["paths"].(Args) {
		for method := range item.(Args) {
			s.routes.Handle(strings.ToUpper(method)+" "+rest.Prefix+path, http.NotFoundHandler())
		}
	}
	for _, listed := range mustParse(tool.List).([]any) {
		err = errors.Join(err, s.compiler.AddResource("urn:"+listed.(Args)["name"].(string), listed.(Args)["outputSchema"]))
	}
	if err != nil {
		panic(err)
	}
	return s
})

const errorSchema = "urn:openapi#/components/schemas/Error"

type schemas struct {
	compiling sync.Mutex
	compiler  *jsonschema.Compiler
	routes    *http.ServeMux
}

func mustParse(text []byte) any {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		panic(err)
	}
	return value
}

func (s *schemas) check(location string, body []byte) error {
	s.compiling.Lock()
	schema, err := s.compiler.Compile(location)
	s.compiling.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func (s *schemas) checkRoute(method, path string, status int, body []byte) error {
	pointer := url.PathEscape(strings.ReplaceAll(path, "/", "~1"))
	return s.check(fmt.Sprintf("urn:openapi#/paths/%s/%s/responses/%d/content/application~1json/schema",
		pointer, strings.ToLower(method), status), body)
}

func validate(request *http.Request, response *http.Response, body []byte) error {
	s := published()
	_, route := s.routes.Handler(request)
	switch {
	case request.URL.Path == mcp.Path:
		return s.checkMCP(request, response, body)
	case response.StatusCode >= http.StatusBadRequest && strings.HasPrefix(request.URL.Path, rest.Prefix):
		return s.check(errorSchema, body)
	case route == "" || response.Header.Get("Content-Disposition") != "":
		return nil // no operation, or a file's bytes
	default:
		method, path, _ := strings.Cut(route, " "+rest.Prefix)
		return s.checkRoute(method, path, response.StatusCode, body)
	}
}

func (s *schemas) checkMCP(request *http.Request, response *http.Response, body []byte) error {
	var reply struct {
		JSONRPC string
		Result  struct {
			IsError           bool
			StructuredContent json.RawMessage
			Content           []struct{ Text string }
			Contents          []struct{ URI, Text string }
		}
	}
	if response.StatusCode == http.StatusAccepted && len(body) == 0 {
		return nil
	} else if response.Header.Get("Content-Type") != "application/json" {
		return errors.New("it is not JSON")
	} else if err := json.Unmarshal(body, &reply); err != nil {
		return err
	}
	switch result := reply.Result; {
	case reply.JSONRPC == "":
		return s.check(errorSchema, body)
	case result.IsError && result.StructuredContent != nil:
		return errors.New("an error has structured content")
	case result.IsError:
		return s.check(errorSchema, []byte(result.Content[0].Text))
	case result.Content != nil:
		if !reflect.DeepEqual(mustParse([]byte(result.Content[0].Text)), mustParse(result.StructuredContent)) {
			return errors.New("the text differs from the structured content")
		}
		return s.checkTool(request, result.StructuredContent)
	case result.Contents != nil && !strings.HasPrefix(result.Contents[0].URI, "skill:"):
		family, _, _ := strings.Cut(strings.TrimPrefix(result.Contents[0].URI, "aquamarine://"), "/")
		return s.checkRoute(http.MethodGet, "/"+family+"/{id}", http.StatusOK, []byte(result.Contents[0].Text))
	default:
		return nil
	}
}

func (s *schemas) checkTool(request *http.Request, result []byte) error {
	sent, err := request.GetBody()
	if err != nil {
		return err
	}
	var call struct{ Params struct{ Name string } }
	if err := json.NewDecoder(sent).Decode(&call); err != nil {
		return err
	}
	return s.check("urn:"+call.Params.Name, result)
}
