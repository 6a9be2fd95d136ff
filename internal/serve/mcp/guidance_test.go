package mcp_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"regexp"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/tool"
	"beryl/internal/apptest"
)

func TestGuidanceNamesOnlyWhatExists(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	session := client.Session()
	guidance := session.InitializeResult().Instructions
	assert.Less(t, len(guidance), 2000)
	for prompt, err := range session.Prompts(t.Context(), nil) {
		require.NoError(t, err)
		filled, err := session.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: prompt.Name, Arguments: map[string]string{"date": "2031-03-01"}})
		require.NoError(t, err)
		guidance += "\n" + filled.Messages[0].Content.(*sdk.TextContent).Text
		_, err = session.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: prompt.Name, Arguments: map[string]string{"date": "soon"}})
		assert.ErrorContains(t, err, "YYYY-MM-DD")
	}
	assert.Contains(t, guidance, "plan 2031-03-01")
	assert.Contains(t, guidance, "from 2031-02-23 to 2031-03-01")
	assert.NotContains(t, guidance, "%!")

	download := client.Visitor().Get(client.URL + "/skill.zip").Body
	archive, err := zip.NewReader(bytes.NewReader(download), int64(len(download)))
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		served, err := session.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "skill://" + file.Name})
		require.NoError(t, err)
		zipped, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		assert.Equal(t, string(zipped), served.Contents[0].Text)
		files[file.Name] = string(zipped)
	}
	assert.Contains(t, files["beryl/references/tools.md"], "## notes_edit")
	for _, name := range regexp.MustCompile(`\b[a-z]+_[a-z_]+\b`).FindAllString(guidance+files["beryl/SKILL.md"], -1) {
		assert.True(t, bytes.Contains(tool.List, []byte(`"`+name+`"`)), name)
	}
}

func TestAnIDIsCompletedFromItsStartOrFromWords(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	garden, other := client.Note("notes_create", args{"title": "Garden"}).ID.String(), client.Note("notes_create", args{"title": "Other"}).ID.String()
	task := client.Task("tasks_create", args{"title": "Garden"}).ID.String()
	complete := func(client *apptest.Client, family, typed string) []string {
		result, err := client.Session().Complete(t.Context(), &sdk.CompleteParams{
			Ref: &sdk.CompleteReference{Type: "ref/resource", URI: "aquamarine://" + family + "/{id}"}, Argument: sdk.CompleteParamsArgument{Name: "id", Value: typed},
		})
		require.NoError(t, err)
		return result.Completion.Values
	}
	assert.Equal(t, []string{other, garden}, complete(client, "notes", ""))
	assert.Equal(t, []string{garden}, complete(client, "notes", garden[:30]))
	assert.Equal(t, []string{garden}, complete(client, "notes", "gard"))
	assert.Equal(t, []string{task}, complete(client, "tasks", "gard"))
	assert.Empty(t, complete(client.User.Client(apptest.MCP, model.ScopeReadTasks), "notes", ""))
}
