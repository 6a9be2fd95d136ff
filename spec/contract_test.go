package spec_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type object = map[string]any

// contracts is testdata/contracts.json: the facts of Aquamarine's and wott's published contracts.
// Never regenerate it or edit it to make a test pass. It changes only when a contract does.
type contracts struct {
	Tools map[string]struct {
		Scopes []model.Scope // any one of them
		Hints  object
		// Exact is wott's rule. Aquamarine's tools may gain optional arguments.
		Exact         bool
		Input, Output object
	}
	ResourceTemplates map[string]model.Scope `json:"resource_templates"`
}

func readContracts(t *testing.T) (read contracts) {
	text, err := os.ReadFile("testdata/contracts.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &read))
	require.Len(t, read.Tools, 22)
	return read
}

func listTools(t *testing.T, client *apptest.Client) map[string]object {
	list, err := client.Session().ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Empty(t, list.NextCursor)
	tools := map[string]object{}
	for _, tool := range list.Tools {
		text, err := json.Marshal(tool)
		require.NoError(t, err)
		var listed object
		require.NoError(t, json.Unmarshal(text, &listed))
		tools[tool.Name] = listed
	}
	return tools
}

// binding returns a schema without its descriptions or an empty properties.
func binding(schema any) object {
	kept := maps.Clone(schema.(object))
	delete(kept, "description")
	if items, isArray := kept["items"]; isArray {
		kept["items"] = binding(items)
	}
	for _, keyword := range []string{"properties", "$defs"} {
		parts, _ := kept[keyword].(object)
		delete(kept, keyword)
		if len(parts) > 0 {
			bound := object{}
			for name, part := range parts {
				bound[name] = binding(part)
			}
			kept[keyword] = bound
		}
	}
	return kept
}

func TestToolsKeepTheContracts(t *testing.T) {
	t.Parallel()
	listed := listTools(t, apptest.Owner(t, apptest.MCP))
	for name, want := range readContracts(t).Tools {
		t.Run(name, func(t *testing.T) {
			got, served := listed[name]
			require.True(t, served)
			assert.Subset(t, got["annotations"], want.Hints)
			input := binding(got["inputSchema"])
			if want.Exact {
				assert.Equal(t, want.Input, input)
				assert.Equal(t, want.Output, binding(got["outputSchema"]))
				return
			}
			assert.Equal(t, want.Input["required"], input["required"])
			for argument, schema := range want.Input["properties"].(object) {
				offered, _ := input["properties"].(object)[argument].(object)
				if offered["format"] == "date" { // the contract says YYYY-MM-DD in words
					delete(offered, "format")
				}
				if offered["type"] == "object" { // it leaves display's keys to the server
					offered = object{"type": "object"}
				}
				assert.Equal(t, schema, offered, argument)
			}
		})
	}
}

func TestEachScopeListsWhatTheContractsGiveIt(t *testing.T) {
	t.Parallel()
	contracts, user := readContracts(t), apptest.Start(t).NewUser("UTC")
	for _, scope := range model.Scopes {
		client := user.Client(apptest.MCP, scope)
		listed := listTools(t, client)
		for name, tool := range contracts.Tools {
			want := slices.Contains(tool.Scopes, scope)
			assert.Equal(t, want, listed[name] != nil, "%s with %s", name, scope)
		}

		templates, err := client.Session().ListResourceTemplates(t.Context(), nil)
		require.NoError(t, err)
		var got, want []string
		for _, template := range templates.ResourceTemplates {
			got = append(got, template.URITemplate)
		}
		for template, needed := range contracts.ResourceTemplates {
			if needed == scope {
				want = append(want, template)
			}
		}
		assert.Equal(t, want, got, scope)
	}
}

// Each of these keywords makes some client drop or refuse the tool.
func TestToolSchemasSuitEveryClient(t *testing.T) {
	t.Parallel()
	contracts := readContracts(t)
	for name, tool := range listTools(t, apptest.Owner(t, apptest.MCP)) {
		t.Run(name, func(t *testing.T) {
			isWotts := contracts.Tools[name].Exact
			assert.NotEmpty(t, tool["title"])
			assert.Less(t, len(tool["description"].(string)), 2048)
			for _, hint := range []string{"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"} {
				assert.Contains(t, tool["annotations"], hint)
			}
			assert.Contains(t, tool["inputSchema"], "properties")

			input, err := json.Marshal(tool["inputSchema"])
			require.NoError(t, err)
			for _, banned := range []string{"$ref", "$schema", "anyOf", "oneOf", "allOf", "exclusiveMinimum", `"uri"`, `"x-`, "goJSONSchema"} {
				assert.NotContains(t, string(input), banned)
			}
			if !isWotts {
				output, err := json.Marshal(tool["outputSchema"])
				require.NoError(t, err)
				assert.NotContains(t, string(input), `"type":[`)
				assert.NotContains(t, string(output), "additionalProperties", "clients cache it, so it must allow new fields")
			}
		})
	}
}
