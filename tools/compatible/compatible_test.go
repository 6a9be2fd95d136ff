// Package compatible holds the API against that of the last release.
package compatible

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/oasdiff/oasdiff/checker"
	"github.com/oasdiff/oasdiff/diff"
	"github.com/oasdiff/oasdiff/load"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type object = map[string]any

var apis = map[string]struct {
	released, current string
	asOpenAPI         func(*testing.T, string) string
}{
	"REST":  {"../../spec/released/openapi.json", "../../gen/rest/openapi.json", func(_ *testing.T, document string) string { return document }},
	"tools": {"../../spec/released/tools.json", "../../gen/tool/tools.json", toolsAsOpenAPI},
}

// toolsAsOpenAPI makes a route of each tool, so that the same rules judge them.
func toolsAsOpenAPI(t *testing.T, list string) string {
	var tools []struct {
		Name                      string
		InputSchema, OutputSchema json.RawMessage
	}
	require.NoError(t, json.Unmarshal([]byte(list), &tools))
	paths, schemas := object{}, object{}
	for _, tool := range tools {
		var output object
		require.NoError(t, json.Unmarshal([]byte(strings.ReplaceAll(string(tool.OutputSchema), "#/$defs/", "#/components/schemas/"+tool.Name+".")), &output))
		definitions, _ := output["$defs"].(object)
		for name, schema := range definitions {
			schemas[tool.Name+"."+name] = schema
		}
		delete(output, "$defs")
		content := func(schema any) object { return object{"application/json": object{"schema": schema}} }
		paths["/"+tool.Name] = object{"post": object{
			"requestBody": object{"content": content(tool.InputSchema)},
			"responses":   object{"200": object{"description": "", "content": content(output)}},
		}}
	}
	document, err := json.Marshal(object{"openapi": "3.1.0", "info": object{}, "paths": paths, "components": object{"schemas": schemas}})
	require.NoError(t, err)
	return string(document)
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func breaks(t *testing.T, released, current string) (found []string) {
	parse := func(document string) *load.SpecInfo {
		spec, err := openapi3.NewLoader().LoadFromData([]byte(document))
		require.NoError(t, err)
		return &load.SpecInfo{Spec: spec}
	}
	differences, sources, err := diff.GetWithOperationsSourcesMap(diff.NewConfig(), parse(released), parse(current))
	require.NoError(t, err)
	rules := checker.NewConfig(checker.GetAllChecks(), checker.WithSeverityLevels(map[string]checker.Level{
		checker.APISecurityScopeAddedId:           checker.ERR,
		checker.ResponseOptionalPropertyRemovedId: checker.ERR,
		checker.ResponsePropertyEnumValueAddedId:  checker.INFO, // the docs say that there may be more
	}))
	for _, change := range checker.CheckBackwardCompatibilityUntilLevel(rules, differences, sources, checker.WARN) {
		found = append(found, change.GetOperation()+" "+change.GetPath()+": "+change.GetUncolorizedText(checker.NewDefaultLocalizer()))
	}
	return found
}

func TestNothingThatWasReleasedBreaks(t *testing.T) {
	for name, api := range apis {
		found := breaks(t, api.asOpenAPI(t, read(t, api.released)), api.asOpenAPI(t, read(t, api.current)))
		for line := range strings.Lines(read(t, "../../spec/released/breaks.txt")) {
			if pattern, isForAPI := strings.CutPrefix(strings.TrimSpace(line), name+": "); isForAPI {
				found = slices.DeleteFunc(found, regexp.MustCompile(pattern).MatchString)
			}
		}
		assert.Empty(t, found, name)
	}
}

func TestABreakIsCaught(t *testing.T) {
	for name, api := range apis {
		released := read(t, api.released)
		for from, to := range map[string]string{`"section"`: `"part"`, `"backlinks"`: `"mentions"`, `"maximum": 200`: `"maximum": 100`} {
			assert.NotEmpty(t, breaks(t, api.asOpenAPI(t, released), api.asOpenAPI(t, strings.ReplaceAll(released, from, to))), "%s: %s", name, from)
		}
	}
}
