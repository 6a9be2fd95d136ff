package spec_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	generated "beryl/gen/client"
	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/gen/rest"
	"beryl/gen/tool"
	"beryl/internal/apptest"
	"beryl/internal/op"
)

// example is an operation as the published document has it.
type example struct {
	*op.Operation
	args apptest.Args
}

// eachExample runs a test for every operation that a token can use, over each transport that has it.
func eachExample(t *testing.T, test func(t *testing.T, e example, via apptest.Transport)) {
	eachPublished(t, false, test)
}

// eachLoginExample runs a test for each of the others.
func eachLoginExample(t *testing.T, test func(t *testing.T, e example)) {
	eachPublished(t, true, func(t *testing.T, e example, _ apptest.Transport) { test(t, e) })
}

func eachPublished(t *testing.T, needsLogin bool, test func(t *testing.T, e example, via apptest.Transport)) {
	t.Parallel()
	var document struct {
		Paths map[string]map[string]struct {
			OperationID string
			Example     apptest.Args `json:"x-example"`
		}
	}
	require.NoError(t, json.Unmarshal(rest.Document, &document))
	examples := map[string]apptest.Args{}
	for _, item := range document.Paths {
		for _, entry := range item {
			examples[entry.OperationID] = entry.Example
		}
	}
	require.Len(t, examples, len(operation.All))
	require.Subset(t, slices.Collect(maps.Keys(examples)), slices.Collect(maps.Keys(tool.ByName)))

	for _, each := range operation.All {
		require.NotNil(t, examples[each.ID], "%s has no example", each.ID)
		if each.NeedsLogin != needsLogin {
			continue
		}
		forms := map[apptest.Transport]*op.Operation{apptest.REST: each}
		if binding, isTool := tool.ByName[each.ID]; isTool {
			forms[apptest.MCP] = binding.Operation
		}
		for via, form := range forms {
			t.Run(each.ID+"/"+string(via), func(t *testing.T) {
				t.Parallel()
				test(t, example{form, examples[each.ID]}, via)
			})
		}
	}
}

// idArguments lists the arguments that name a record.
func (e example) idArguments() (names []string) {
	for name, field := range e.Input.Fields {
		if field.Record != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// in returns the example with its ids, and any more id arguments, pointing at a project's records.
func (e example) in(t *testing.T, project records, more ...string) apptest.Args {
	args := maps.Clone(e.args)
	for _, name := range e.idArguments() {
		if args[name] != nil || slices.Contains(more, name) {
			args[name] = project.id(t, e, name)
		}
	}
	if args["ids"] != nil {
		args["ids"] = project.ids[model.KindNote]
	}
	return args
}

// records is a project with two records of each kind: one to act on, and one for other arguments to name.
type records struct {
	project uuid.UUID
	ids     map[model.Kind][]uuid.UUID
}

// fill makes a project whose records match every example's filters, and hold a marker in all their text.
func fill(client *apptest.Client, marker string) records {
	client = client.Over(apptest.REST)
	text := "garden " + marker
	project := apptest.Do[model.Project](client, "create_project", apptest.Args{"name": text, "description": text}).ProjectID
	filled := records{project, map[model.Kind][]uuid.UUID{model.KindProject: {project, project}}}
	add := func(kind model.Kind, name string, args apptest.Args) {
		args["project_id"] = project
		for range 2 {
			filled.ids[kind] = append(filled.ids[kind], apptest.Do[model.Receipt](client, name, args).ID)
		}
	}
	add(model.KindNote, "notes_create", apptest.Args{"title": text, "body": "---\nkind: " + marker + "\n---\n" + text + " [[Seed order]] [[" + marker + "]]\n- [ ] Order canes", "tags": []string{marker}})
	add(model.KindTask, "tasks_create", apptest.Args{"title": text, "notes": text, "scheduled_at": "2027-03-01"})
	add(model.KindRoutine, "routines_create", apptest.Args{"title": text, "steps": []any{apptest.Args{"title": text}}})
	add(model.KindFile, "files_upload", apptest.Args{"name": text})
	filled.ids["record"] = filled.ids[model.KindNote]
	client.Publish(filled.ids[model.KindNote][0], nil)
	apptest.Do[model.Run](client, "routines_start", apptest.Args{"id": filled.ids[model.KindRoutine][0]})
	deleted := client.Task("tasks_create", apptest.Args{"title": text, "project_id": project})
	apptest.Do[model.Deletion](client, "tasks_delete", apptest.Args{"id": deleted.ID})
	filled.ids[model.KindChange] = []uuid.UUID{client.Change("notes_update", apptest.Args{"id": filled.ids[model.KindNote][1], "tags": []string{marker, "b"}})}
	domain := client.User.NewDomain("marker").ID // the whole workspace sees it, so it holds no secret
	filled.ids[model.KindDomain] = []uuid.UUID{domain, domain}
	return filled
}

func (r records) id(t *testing.T, e example, argument string) uuid.UUID {
	kind := e.Input.Fields[argument].Record
	require.NotEmpty(t, r.ids[kind], "fill makes no %s, so %s of %s cannot be tested", kind, argument, e.ID)
	if argument == "id" {
		return r.ids[kind][0]
	}
	return r.ids[kind][1]
}

// prepare puts the records in the state that the example would change.
func (e example) prepare(t *testing.T, client *apptest.Client, project records) {
	switch e.ID {
	case "tasks_reopen":
		client.Task("tasks_complete", e.in(t, project))
	case "notes_resolve":
		client.Note("notes_create", apptest.Args{"title": "marker", "body": "---\naliases: [Seed order]\n---\n", "project_id": project.project})
	case "routines_start":
		apptest.Do[model.Run](client, "routines_advance", apptest.Args{"id": project.ids[model.KindRoutine][0]})
	}
}

func TestEveryExampleRuns(t *testing.T) {
	eachExample(t, func(t *testing.T, e example, via apptest.Transport) {
		client := apptest.Owner(t, via)
		project := fill(client, "marker")
		e.prepare(t, client, project)
		changes := client.User.Changes()

		reply := client.Call(e.ID, e.in(t, project))
		require.False(t, reply.Refused, "%s", reply.Body)
		if e.ID == "tasks_snooze" { // it changes no record
			return
		} else if e.Writes {
			assert.Equal(t, changes+1, client.User.Changes(), "a write is one change in the history")
			return
		}
		assert.Equal(t, changes, client.User.Changes())
		switch {
		case e.ID == "files_download":
			assert.Equal(t, apptest.Uploaded, string(reply.Body))
		case e.ID == "notes_related": // this server has no model
			assert.Contains(t, string(reply.Body), "turned off")
		case regexp.MustCompile(`"(id|project_id|name|host)":|^PK`).Match(reply.Body) || bytes.Contains(reply.Body, []byte("[]")): // it holds records, or should
			assert.Contains(t, string(reply.Body), "marker")
		}
	})
}

func TestTheGeneratedClientWorks(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	client, err := generated.NewClientWithResponses(owner.URL+"/api/v1", generated.WithHTTPClient(owner.HTTP()))
	require.NoError(t, err)

	created, err := client.NotesCreateWithResponse(t.Context(), generated.NotesCreateJSONRequestBody{Title: "Plan", Tags: []string{"a"}})
	require.NoError(t, err)
	require.NotNil(t, created.JSON201, "%s", created.Body)

	updated, err := client.NotesUpdateWithResponse(t.Context(), created.JSON201.ID, generated.NotesUpdateJSONRequestBody{Tags: []string{}})
	require.NoError(t, err)
	assert.Empty(t, updated.JSON200.Tags)
	assert.Equal(t, "Plan", updated.JSON200.Title)

	listed, err := client.NotesListWithResponse(t.Context(), &generated.NotesListParams{Query: new("plan"), Limit: new(1)})
	require.NoError(t, err)
	assert.Equal(t, created.JSON201.ID, listed.JSON200.Notes[0].ID)

	uploaded, err := client.FilesUploadWithBodyWithResponse(t.Context(), &generated.FilesUploadParams{Name: "a.txt"}, "text/plain", strings.NewReader("abc"))
	require.NoError(t, err)
	assert.Equal(t, 3, uploaded.JSON201.Size)

	missing, err := client.NotesGetWithResponse(t.Context(), uuid.New(), nil)
	require.NoError(t, err)
	assert.Equal(t, http.StatusNotFound, missing.StatusCode())
	assert.Equal(t, model.ErrorCodeNotFound, missing.JSONDefault.Error)
}
