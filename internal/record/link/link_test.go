package link_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

// vault makes notes by path, with a note that has no body for each folder.
type vault struct {
	*apptest.Client
	ids map[string]uuid.UUID
}

func newVault(t *testing.T) vault {
	t.Parallel()
	return vault{apptest.Owner(t, apptest.REST), map[string]uuid.UUID{}}
}

// add takes > as its separator, since a title may hold a slash.
func (v vault) add(path, body string) uuid.UUID {
	note := args{"title": path, "body": body}
	if i := strings.LastIndex(path, ">"); i >= 0 {
		folder := path[:i]
		if _, exists := v.ids[folder]; !exists {
			v.add(folder, "")
		}
		note["title"], note["parent_id"] = path[i+1:], v.ids[folder]
	}
	v.ids[path] = v.Note("notes_create", note).ID
	return v.ids[path]
}

// target is where a note's only link leads for a reader; uuid.Nil for nowhere.
func target(t *testing.T, reader *apptest.Client, note uuid.UUID) uuid.UUID {
	t.Helper()
	links := reader.Note("notes_get", args{"id": note}).Links
	require.Len(t, links, 1)
	if links[0].ID == nil {
		return uuid.Nil
	}
	return *links[0].ID
}

func backlinks(reader *apptest.Client, note uuid.UUID) (ids []uuid.UUID) {
	for _, backlink := range reader.Note("notes_get", args{"id": note}).Backlinks {
		ids = append(ids, backlink.ID)
	}
	return ids
}

func TestNamesResolveAsInObsidian(t *testing.T) {
	v := newVault(t)
	for _, path := range []string{
		"Garden Plan", "Work>Index", "Home>Index", "Home>Deep>Index", "Far>Away>Only", "Home>Garden Plan",
		"Clippings>Article", "Categories>Clippings", "Cafe\u0301", "TCP/IP", "Straße", "100%_",
	} {
		v.add(path, "text")
	}
	v.add("Person", "---\naliases: [Nickname, Only]\n---")

	for _, test := range []struct{ from, link, want string }{
		{"a", "[[garden plan]]", "Garden Plan"},
		{"a", "[[Garden Plan.md#Beds#North|the plan]]", "Garden Plan"},
		{"a", "[[Garden\u00a0Plan]]", "Garden Plan"},
		{"a", "![[Garden Plan#^block]]", "Garden Plan"},
		{"a", "| h |\n|---|\n| [[Garden Plan\\|shown]] |", "Garden Plan"},
		{"a", "[plan](Garden%20Plan.md#Beds)", "Garden Plan"},
		{"a", "---\nrelated:\n  - \"[[Garden Plan]]\"\n---", "Garden Plan"},
		{"Home>a", "[[Garden Plan]]", "Garden Plan"}, // the exact path beats the folder
		{"Home>a", "[[Index]]", "Home>Index"},
		{"Work>a", "[[Index]]", "Work>Index"},
		{"Home>Deep>a", "[[index]]", "Home>Deep>Index"},
		{"a", "[[Index]]", "Work>Index"}, // the shortest path, then the oldest
		{"a", "[[deep/index]]", "Home>Deep>Index"},
		{"Work>a", "[[Home/Index]]", "Home>Index"},
		{"Home>Deep>a", "[up](../Index.md)", "Home>Index"},
		{"Home>a", "[[./Garden Plan]]", "Home>Garden Plan"},
		{"Home>Deep>b", "[[../../../Home/./Deep/..//Index]]", "Home>Index"},
		{"top", "[[./Home/Index]]", "Home>Index"},
		{"a", "[[/Index]]", ""},
		{"a", "[[ome/Index]]", ""},
		{"a", "[[Clippings]]", "Categories>Clippings"},
		{"a", "[[nickname]]", "Person"},
		{"a", "[[Only]]", "Far>Away>Only"}, // aliases come last
		{"a", "[[CAFÉ]]", "Cafe\u0301"},
		{"a", "[[Cafe]]", ""},
		{"a", "[[STRASSE]]", "Straße"},
		{"a", "[[tcp/ip]]", "TCP/IP"},
		{"a", "[[IP]]", ""},
		{"a", "[[100%_]]", "100%_"},
		{"a", "[[1%]]", ""},
	} {
		assert.Equal(t, v.ids[test.want], target(t, v.Client, v.add(test.from, test.link)), "%s in %s", test.link, test.from)
	}
}

func TestALinkKeepsItsTarget(t *testing.T) {
	v := newVault(t)
	plan, source := v.add("Folder>Plan", "text"), v.add("Source", "[[Plan]]")

	newer := v.add("Plan", "would win by its path")
	assert.Equal(t, plan, target(t, v.Client, source))
	assert.Empty(t, backlinks(v.Client, newer))

	v.Note("notes_update", args{"id": plan, "title": "Renamed"})
	v.Note("notes_update", args{"id": source, "body": "edited around [[renamed|it]]"})
	assert.Equal(t, []model.Link{{Target: "renamed", ID: &plan, Type: new(model.KindNote), Title: new("Renamed")}},
		v.Note("notes_get", args{"id": source}).Links)
	assert.Equal(t, []uuid.UUID{source}, backlinks(v.Client, plan))

	assert.Empty(t, v.Note("notes_update", args{"id": source, "body": "no link"}).Links)
	assert.Empty(t, backlinks(v.Client, plan))
	v.Note("notes_update", args{"id": source, "body": "[[Plan]] written anew"})
	assert.Equal(t, newer, target(t, v.Client, source))
}

func TestAMissingTargetResolvesWhenItAppears(t *testing.T) {
	v := newVault(t)
	for link, appear := range map[string]func() uuid.UUID{
		"Created": func() uuid.UUID { return v.add("Created", "") },
		"Renamed": func() uuid.UUID { return v.Note("notes_update", args{"id": v.add("x", ""), "title": "Renamed"}).ID },
		"Aliased": func() uuid.UUID {
			return v.Note("notes_update", args{"id": v.add("y", "text"), "body": "---\naliases: Aliased\n---"}).ID
		},
		"New/Child": func() uuid.UUID {
			child := v.add("Old>Child", "")
			v.Note("notes_update", args{"id": v.ids["Old"], "title": "New"})
			return child
		},
	} {
		source := v.add("Source", "[["+link+"]]")
		assert.Equal(t, uuid.Nil, target(t, v.Client, source), link)
		appeared := appear()
		assert.Equal(t, []uuid.UUID{source}, backlinks(v.Client, appeared), link)

		v.Note("notes_update", args{"id": appeared, "title": "Gone", "body": "no alias"})
		assert.Equal(t, appeared, target(t, v.Client, source), "%s is kept by id", link)
	}
}

func TestAFolderGivesWayToANote(t *testing.T) {
	v := newVault(t)
	source := v.add("Source", "[[Clippings]]")
	v.add("Clippings>Article", "text")
	assert.Equal(t, v.ids["Clippings"], target(t, v.Client, source), "with nothing better, the parent will do")

	note := v.add("Categories>Clippings", "text")
	assert.Equal(t, note, target(t, v.Client, source))
	v.Note("notes_update", args{"id": v.ids["Clippings"], "body": "now a note too"})
	assert.Equal(t, note, target(t, v.Client, source))
}

func TestFilesAreEmbeddedByName(t *testing.T) {
	v := newVault(t)
	source := v.add("Source", "![[attachments/Beds.PNG|100x145]]")
	file := v.Upload(args{"name": "beds.png", "parent_id": v.add("Attachments", "")}, strings.NewReader("x"))
	assert.Equal(t, []model.Link{{Target: "attachments/Beds.PNG", ID: &file.ID, Type: new(model.KindFile), Title: &file.Name}},
		v.Note("notes_get", args{"id": source}).Links)

	apptest.Do[model.File](v.Client, "files_delete", args{"id": file.ID})
	assert.Equal(t, uuid.Nil, target(t, v.Client, source))
}

func TestAHiddenNoteIsLikeAMissingOne(t *testing.T) {
	v := newVault(t)
	colleague := v.User.Colleague(model.RoleEditor).Client(apptest.MCP)
	private := v.NewProject("private")
	shared := v.add("Shared", "[[Plan]]")
	hidden := v.Note("notes_create", args{"title": "Plan", "body": "[[Shared]]", "project_id": private}).ID

	seen := colleague.Note("notes_get", args{"id": shared})
	assert.Equal(t, []model.Link{{Target: "Plan"}}, seen.Links)
	assert.Empty(t, seen.Backlinks)

	theirs := colleague.Note("notes_create", args{"title": "Plan"}).ID
	colleague.Note("notes_update", args{"id": theirs, "title": "Their plan"})
	colleague.Note("notes_update", args{"id": shared, "body": "[[Their plan]], edited"})
	assert.Equal(t, theirs, target(t, colleague, shared))
	assert.Equal(t, []uuid.UUID{shared}, backlinks(colleague, theirs))
	assert.Equal(t, hidden, target(t, v.Client, shared), "its first reader keeps their target")
}

func TestALinkFindsANoteMadeByOneWhoCannotSeeTheLink(t *testing.T) {
	v := newVault(t)
	daily := v.add("2027-03-01", "[[Minutes]]")
	colleague := v.User.Colleague(model.RoleEditor).Client(apptest.MCP)
	colleague.Note("notes_create", args{"title": "Minutes", "project_id": colleague.NewProject("hidden, so no obstacle")})
	assistant := v.User.ClientWith(apptest.MCP, account.TokenRequest{Projects: []uuid.UUID{v.NewProject("work")}})

	minutes := assistant.Note("notes_create", args{"title": "Minutes"})
	assert.Empty(t, minutes.Backlinks)
	assistant.Note("notes_update", args{"id": minutes.ID, "title": "Minutes of Monday"})
	assert.Equal(t, minutes.ID, target(t, v.Client, daily))
}
