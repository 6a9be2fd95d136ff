package project_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func TestSlugsAreUniqueAndSurviveARename(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	colleague := client.User.Colleague(model.RoleEditor).Client(apptest.MCP)
	create := func(by *apptest.Client, name string) model.ProjectCreated {
		return apptest.Do[model.ProjectCreated](by, "create_project", args{"name": name})
	}
	first := create(client, "Humanoid Robotics")
	assert.Equal(t, model.ProjectCreated{ProjectID: first.ProjectID, ProjectSlug: "humanoid_robotics", ProjectName: "Humanoid Robotics"}, first)
	assert.Equal(t, "humanoid_robotics_2", create(colleague, " humanoid/robotics! ").ProjectSlug)
	assert.Equal(t, "cafe_oresund", create(client, "Café Øresund").ProjectSlug)
	assert.Equal(t, "project", create(client, "会議").ProjectSlug)

	apptest.Do[model.ProjectUpdated](client, "update_project", args{"project_id": first.ProjectID, "project_name": "Androids"})
	renamed := apptest.Do[model.ProjectSummary](client, "get_project", args{"project_id": first.ProjectID})
	assert.Equal(t, []string{"Androids", "humanoid_robotics"}, []string{renamed.Name, renamed.ProjectSlug})

	var creates sync.WaitGroup
	for range 6 {
		creates.Go(func() { create(client, "Race") })
	}
	creates.Wait()
	assert.Equal(t, "race_7", create(client, "Race").ProjectSlug)
}

func TestCountsAreReal(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	project := client.NewProject("p")
	counts := func() []int {
		got := apptest.Do[model.ProjectSummary](client.Over(apptest.MCP), "get_project", args{"project_id": project})
		return []int{got.NotebookCount, got.FileCount, got.StorageBytes}
	}
	assert.Equal(t, []int{0, 0, 0}, counts())

	client.Note("notes_create", args{"title": "elsewhere", "body": "not counted"})
	note := client.Note("notes_create", args{"title": "n", "body": strings.Repeat("é", 50_000), "project_id": project})
	file := client.Upload(args{"name": "f", "project_id": project}, strings.NewReader("12345"))
	assert.Equal(t, []int{1, 1, 100_005}, counts())

	apptest.Do[model.File](client, "files_delete", args{"id": file.ID})
	client.Note("notes_update", args{"id": note.ID, "body": "abc"})
	assert.Equal(t, []int{1, 0, 3}, counts())
}

func TestNullClearsOnlyThePlaceFields(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		id := client.NewProject("p")
		update := func(fields args) model.Project {
			fields["project_id"] = id
			apptest.Do[model.ProjectUpdated](client, "update_project", fields)
			return apptest.Do[model.Project](client.Over(apptest.REST), "get_project", args{"project_id": id})
		}
		update(args{"description": "d", "location": "Porto", "region": "Norte", "country_code": "PT", "region_code": "13"})
		got := update(args{"location": nil, "description": nil, "project_name": nil})
		assert.Nil(t, got.Location)
		assert.Equal(t, []string{"p", "d", "Norte", "PT", "13"}, []string{got.Name, *got.Description, *got.Region, *got.CountryCode, *got.RegionCode})
		assert.Nil(t, update(args{"description": ""}).Description)
	})
}

func TestStatusIsSetOverRESTOnly(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	id := client.NewProject("p")
	client.Over(apptest.MCP).Refuses(model.ErrorCodeInvalidArgument, "status", "update_project", args{"project_id": id, "status": "archived"})

	assert.Equal(t, model.ProjectStatusArchived, apptest.Do[model.Project](client, "update_project", args{"project_id": id, "status": "archived"}).Status)
	apptest.Do[model.Project](client, "update_project", args{"project_id": id, "status": "active", "project_name": "Back"})
	assert.Equal(t, &id, client.Note("notes_create", args{"title": "n", "project_id": id}).ProjectID)
}

func TestSearchFindsProjectsBestFirst(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	named := client.NewProject("Robotics")
	apptest.Do[model.ProjectCreated](client, "create_project", args{"name": "Lab", "description": "Some work on a robot"})
	client.NewProject("Cooking")
	search := func(in args) model.ProjectSummaryList {
		return apptest.Do[model.ProjectSummaryList](client, "search_project", in)
	}

	assert.Equal(t, 2, search(args{"query": "ROBOT"}).Count)
	best := search(args{"query": "robot", "limit": 1})
	assert.Equal(t, []any{1, named}, []any{best.Count, best.Projects[0].ProjectID})
	assert.Zero(t, search(args{"query": "gardening"}).Count)
}

func TestAWorkspaceHoldsAThousandProjects(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	apptest.Query[int](t, `WITH hidden AS (
		INSERT INTO projects (workspace_id, id, slug, name, description)
		SELECT $1, gen_random_uuid(), n, n, '' FROM generate_series(1, 999) n RETURNING 1
	) SELECT count(*) FROM hidden`, client.User.Workspace)
	client.NewProject("the last")
	assert.Equal(t, new(1000), client.Refuses(model.ErrorCodeLimitExceeded, "", "create_project", args{"name": "one more"}).Limit)
}
