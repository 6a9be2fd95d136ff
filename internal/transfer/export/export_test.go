package export_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/optional"
	"beryl/internal/transfer/manifest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type (
	args  = apptest.Args
	vault = apptest.Vault
)

var seeds = flag.Int("seeds", 8, "how many generated vaults to try")

func generate(random *rand.Rand) vault {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	name := func() string {
		return pick("Plan", "plan", "PLAN", "Café", "Cafe\u0301", "会議", "Ёлка", "مرحبا", "हिन्दी", "🌱", "a: b?", "C#", " spaced ", "dot.", "x.md", "CON", "100%", "Index")
	}
	text := func() (body string) {
		for range random.IntN(5) {
			body += pick("\ufeff", "---\ntags: [a\n---\n", "---\r\naliases: [Plan]\r\n---\r\n", "line\r\n", "old\r", "#tag ", "\t \n", "\xff", "\x00", "<b>&\u2028",
				"[["+name()+"]]", "![["+name()+".png]]", "[["+name()+"/"+name()+"|shown]]", "[a](../"+name()+".md)")
		}
		return body
	}
	files, folders := vault{}, []string{""}
	for range 60 {
		at := pick(folders...) + name()
		if _, isFile := files[at]; random.IntN(4) == 0 && !isFile {
			folders, files[at+"/"] = append(folders, at+"/"), ""
		} else if at += pick(".md", ".md", ".md", ".MD", ".png", ""); !slices.Contains(folders, at+"/") {
			files[at] = text()
		}
	}
	files[pick(folders...)+pick(".gitignore", ".hidden.md", ".md")] = text()
	for name := range maps.Clone(files) {
		delete(files, path.Dir(strings.TrimSuffix(name, "/"))+"/") // it is not empty
	}
	return files
}

func TestAVaultComesOutAsItWentIn(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			files, client := generate(rand.New(rand.NewPCG(uint64(seed), 0))), apptest.Owner(t, apptest.REST)
			require.Zero(t, client.Import(files, nil).Skipped)
			exported := client.Export(nil)
			require.Equal(t, files, apptest.Visible(exported))
			require.Nil(t, client.Import(files, nil).ChangeID)
			require.Nil(t, client.Import(exported, nil).ChangeID)

			other := apptest.Owner(t, apptest.REST)
			other.Import(exported, nil)
			require.Equal(t, files, apptest.Visible(other.Export(nil)))
		})
	}
}

func TestTitlesGetSafeNamesAndTheirLinksFollow(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	add := func(title, body string, parent any) uuid.UUID {
		return client.Note("notes_create", args{"title": title, "body": body, "parent_id": parent}).ID
	}
	add("../../up", "up", nil)
	add(".beryl", "dot", nil)
	add("nul", "reserved", nil)
	add(strings.Repeat("é", 500), "long", nil)
	add("Child", "child", add("TCP/IP: why?", "", nil))
	add("Twin", "---\naliases: [Alias]\n---\n", nil)
	second := add("Other", "second", nil)
	client.Upload(args{"name": "a:b.png"}, strings.NewReader("picture"))
	const body = "[[TCP/IP: why?/Child|c]] [[Child]] [[Other#h]] [[Alias]] ![[a:b.png]] [x](nul.md) `[[nul]]` [[missing]]"
	add("Links", body, nil)
	client.Note("notes_update", args{"id": second, "title": "twin"})

	exported := client.Export(nil)
	assert.Equal(t, vault{
		"up.md": "up", "beryl.md": "dot", "nul_.md": "reserved", strings.Repeat("é", 112) + ".md": "long", "TCP IP why/Child.md": "child",
		"Twin.md": "---\naliases: [Alias]\n---\n", "twin 2.md": "second", "a b.png": "picture",
		"Links.md": "[[Child|c]] [[Child]] [[twin 2#h]] [[Alias]] ![[a b.png]] [x](nul_.md) `[[nul]]` [[missing]]",
	}, apptest.Visible(exported))
	assert.Nil(t, client.Import(exported, nil).ChangeID)

	other := apptest.Owner(t, apptest.REST)
	other.Import(exported, nil)
	assert.ElementsMatch(t, titles(client), titles(other))
	assert.Equal(t, linked(client), linked(other))
	before := linked(client)
	exported["Links.md"] += " "
	for _, each := range []*apptest.Client{client, other} {
		assert.Equal(t, 1, each.Import(exported, nil).Updated.Notes)
		assert.Equal(t, before, linked(each))
	}
	assert.Equal(t, apptest.Visible(exported), apptest.Visible(other.Export(nil)))
	assert.Nil(t, other.Import(exported, nil).ChangeID)
}

func titles(client *apptest.Client) (all []string) {
	for _, note := range apptest.Do[model.NoteList](client, "notes_list", nil).Notes {
		all = append(all, note.Title)
	}
	return all
}

// fill makes one of everything.
func fill(client *apptest.Client) {
	project := client.NewProject("Home")
	note := client.NewPage(args{"title": "Secret plan", "body": "#inline", "tags": []string{"own"}, "project_id": project}, nil)
	client.Upload(args{"name": "a.png", "project_id": project}, strings.NewReader("x"))
	child := client.Task("tasks_create", args{"title": "Child", "project_id": project, "scheduled_at": "2031-01-01T09:30"})
	parent := client.Task("tasks_create", args{"title": "Parent", "project_id": project, "page_id": note.ID, "notes": "n", "priority": 2, "tags": []string{"t"}, "duration_minutes": 5})
	client.Task("tasks_update", args{"id": child.ID, "parent_id": parent.ID})
	client.Task("tasks_complete", args{"id": client.Task("tasks_create", args{"title": "Rent", "due_on": "2031-01-31", "repeat": "every month"}).ID})
	client.Change("routines_create", args{"title": "Morning", "project_id": project, "steps": []args{{"title": "Tea", "duration_minutes": 3, "optional": true}}})
	client.Change("update_project", args{"project_id": project, "description": "d", "region": "r", "visibility": "public", "status": "archived"})
}

// anonymous is a manifest with each id replaced by its rank, and without what a new record cannot keep.
func anonymous(exported vault) (lists []string) {
	ranks := map[string]string{}
	for _, name := range []string{manifest.ProjectsFile, manifest.NotesFile, manifest.FilesFile, manifest.RoutinesFile, manifest.TasksFile} {
		lines := strings.Split(regexp.MustCompile(`,?"(digest|version)":"?\w+"?|,\n`).ReplaceAllStringFunc(exported[name], func(found string) string {
			return found[len(strings.TrimRight(found, "\n")):]
		}), "\n")
		slices.Sort(lines) // by when each was made
		text := regexp.MustCompile(`[0-9a-f-]{36}`).ReplaceAllStringFunc(strings.Join(lines, "\n"), func(id string) string {
			ranks[id] = cmp.Or(ranks[id], fmt.Sprint(len(ranks)))
			return ranks[id]
		})
		lists = append(lists, text)
	}
	lists[0] = regexp.MustCompile(`"created_at":"[^"]*"`).ReplaceAllString(lists[0], "")
	return lists
}

func TestEverythingButPublicationsAndMembersComesBack(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	client, other := app.NewUser("Asia/Tokyo").Client(apptest.REST), app.NewUser("Asia/Tokyo").Client(apptest.REST)
	fill(client)
	exported := client.Export(nil)
	report := other.Import(exported, nil)
	assert.Equal(t, model.Tally{Notes: 1, Files: 1, Tasks: 4, Routines: 1, Projects: 1}, report.Created)
	assert.Equal(t, anonymous(exported), anonymous(other.Export(nil)))
	assert.Nil(t, other.Import(exported, nil).ChangeID)
	assert.Nil(t, client.Import(exported, nil).ChangeID)
	assert.Zero(t, apptest.Query[int](t, `SELECT count(*) FROM slugs WHERE workspace_id = $1`, other.Workspace), "nothing is public")

	open := apptest.Do[model.TaskList](other, "tasks_list", args{"from": "2031-02-28"}).Tasks[0]
	completed := other.Call("tasks_complete", args{"id": open.ID})
	assert.Equal(t, "2031-03-31", *apptest.Decode[model.Task](t, completed).Next.DueOn, "the series goes on from the 31st")
	other.Undo(completed.ChangeID)
	assert.Zero(t, other.Undo(*report.ChangeID).SkippedCount)
	assert.Empty(t, apptest.Do[model.ProjectList](other, "get_projects", nil).Projects)
}

func TestEditsToAnExportComeBackToItsRecords(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.Note("notes_create", args{"title": "a?", "body": "1"})
	both := client.Note("notes_create", args{"title": "b", "body": "1"})
	task := client.Task("tasks_create", args{"title": "old"})
	exported := client.Export(nil)
	client.Note("notes_update", args{"id": both.ID, "body": "ours"})

	for _, text := range []string{"2", "3"} {
		exported["a.md"], exported["b.md"] = text, text
		exported[manifest.TasksFile] = strings.Replace(exported[manifest.TasksFile], `"title":"`, `"title":"`+text, 1)
		assert.Equal(t, 1, client.Import(exported, nil).Conflicts)
		assert.Equal(t, vault{"a.md": text, "b.md": "ours"}, apptest.Visible(client.Export(nil)))
	}
	assert.Equal(t, "32old", client.Task("tasks_get", args{"id": task.ID}).Title)
}

func TestAnExportHoldsOnlyWhatTheTokenReadsAndWidensNoAudience(t *testing.T) {
	t.Parallel()
	client, other := apptest.Owner(t, apptest.REST), apptest.Owner(t, apptest.REST)
	fill(client)
	assert.NotContains(t, fmt.Sprint(client.User.Client(apptest.REST, model.ScopeReadTasks).Export(nil)), "Secret")
	notes := client.User.Client(apptest.REST, model.ScopeReadNotes).Export(nil)
	assert.NotRegexp(t, "Home|Rent|Morning", fmt.Sprint(notes))

	assert.Equal(t, model.Tally{Notes: 1, Files: 1, Projects: 1}, other.Import(notes, nil).Created)
	assert.Empty(t, apptest.Visible(other.User.Colleague(model.RoleOwner).Client(apptest.REST).Export(nil)))

	for spoilt, message := range map[[2]string]string{
		{manifest.NotesFile, `[{"id":`}: "notes.json cannot be read", {manifest.HeaderFile, `{"format":2}`}: "newer Beryl",
		{manifest.TasksFile, `[{"id":"` + uuid.NewString() + `","title":"t","priority":9}]`}:                               "item 1: priority",
		{manifest.NotesFile, `[{"id":"` + uuid.NewString() + `","path":"a.md","created_at":"9999-12-31T23:59:59-12:00"}]`}: "out of range",
	} {
		refusal := apptest.Refusal(t, other.Post("import_obsidian", nil, apptest.Zip(t, vault{"a.md": "", spoilt[0]: spoilt[1]})))
		assert.Contains(t, refusal.Message, message)
	}
}

// linked is the titles that the note Links leads to.
func linked(client *apptest.Client) (all []string) {
	id := apptest.Do[model.NoteList](client, "notes_list", args{"title": "Links"}).Notes[0].ID
	for _, link := range client.Note("notes_get", args{"id": id}).Links {
		all = append(all, optional.Or("", link.Title))
	}
	return slices.Compact(all)
}

func TestAnOlderCopyOverwritesNothing(t *testing.T) {
	t.Parallel()
	client, original := apptest.Owner(t, apptest.REST), vault{"a.md": "original"}
	client.Import(original, nil)
	older, newer := client.Export(nil), client.Export(nil)
	newer["a.md"] = "edited"
	client.Import(newer, nil)
	assert.Nil(t, client.Import(original, nil).ChangeID)
	assert.Nil(t, client.Import(older, nil).ChangeID)
	assert.Equal(t, 1, client.Import(vault{"a.md": "changed too"}, nil).Conflicts)
}

func TestLinksFollowAFolderThatAnotherProjectDisplaces(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for range 2 {
		client.Import(vault{"N/Home.md": "[[N/y]]", "N/y.md": ""}, args{"project_id": client.NewProject("p")})
	}
	assert.Equal(t, vault{"N/Home.md": "[[N/y]]", "N/y.md": "", "N 2/Home.md": "[[y]]", "N 2/y.md": ""}, apptest.Visible(client.Export(nil)))
}

func TestWhatIsRenamedInAnExportStaysPrivate(t *testing.T) {
	t.Parallel()
	client, other := apptest.Owner(t, apptest.REST), apptest.Owner(t, apptest.REST)
	client.Import(vault{"F/secret.md": "", "Top.md": ""}, args{"project_id": client.NewProject("p")})
	client.Import(vault{"Shared/Open.md": ""}, nil)
	hidden := apptest.Do[model.NoteList](client, "notes_list", args{"title": "Top"}).Notes[0].ID
	client.Task("tasks_create", args{"title": "t", "page_id": hidden})
	assert.NotContains(t, fmt.Sprint(client.User.Colleague(model.RoleViewer).Client(apptest.REST).Export(nil)), hidden.String())

	exported := client.Export(nil)
	delete(exported, "Top.md")
	exported["F.md"], exported["Renamed.md"], exported["Shared/Top.md"], exported["Shared.md"] = "a folder note", "", "", "secret"
	for _, into := range []*apptest.Client{other, client} {
		into.Import(exported, nil)
		assert.Equal(t, vault{"Shared/Open.md": ""}, apptest.Visible(into.User.Colleague(model.RoleViewer).Client(apptest.REST).Export(nil)))
	}
}

func TestAnUploadedMarkdownFileStaysAFile(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.Upload(args{"name": "readme.md"}, strings.NewReader("text"))
	assert.Equal(t, model.Tally{Files: 1}, apptest.Owner(t, apptest.REST).Import(client.Export(nil), nil).Created)
}
