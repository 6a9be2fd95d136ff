package obsidian_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/transfer/manifest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type (
	args  = apptest.Args
	vault = apptest.Vault
)

func owner(t *testing.T) *apptest.Client {
	t.Parallel()
	return apptest.Owner(t, apptest.REST)
}

func noteAt(t *testing.T, client *apptest.Client, path string) model.Note {
	t.Helper()
	found := apptest.Do[model.NoteList](client, "notes_list", args{"path": path}).Notes
	require.Len(t, found, 1, path)
	return client.Note("notes_get", args{"id": found[0].ID})
}

func targets(note model.Note) (ids []*uuid.UUID) {
	for _, link := range note.Links {
		ids = append(ids, link.ID)
	}
	return ids
}

func remarks(report model.ImportReport) (lines []string) {
	for _, remark := range report.Remarks {
		if remark.Type != model.RemarkTypeUpdated {
			lines = append(lines, string(remark.Type)+" "+remark.Source)
		}
	}
	return lines
}

func TestAVaultComesInWithItsTagsAliasesLinksAndDates(t *testing.T) {
	client := owner(t)
	waiting := client.Note("notes_create", args{"title": "Earlier", "body": "[[the plan]]"})
	report := client.Import(vault{
		"A/Index.md": "", "Z/Index.md": "", "Z/Home.md": "[[Index]] [[the plan]] ![[map.png]] [[Clippings]] [up](../A/Index.md) [[Z]]",
		"Z/Zed/Plan.md": "---\naliases: [The Plan]\ntags: [a, null]\n---\nbakeries #b", "Z/Zed/map.png": "picture",
		"Clippings/x.pdf": "", "Categories/Clippings.md": "c", "Bad.md": "---\ntags: [{{date}}\n---\n",
	}, nil)
	assert.Equal(t, model.Tally{Notes: 6, Folders: 5, Files: 2}, report.Created)

	plan, picture := noteAt(t, client, "Z/Zed/Plan"), apptest.Do[model.FileList](client, "files_list", nil).Files[0]
	near, far, clippings := noteAt(t, client, "Z/Index"), noteAt(t, client, "A/Index"), noteAt(t, client, "Categories/Clippings")
	assert.Equal(t, []*uuid.UUID{&near.ID, &plan.ID, &picture.ID, &clippings.ID, &far.ID, nil}, targets(noteAt(t, client, "Z/Home")))
	assert.Equal(t, []*uuid.UUID{&plan.ID}, targets(client.Note("notes_get", args{"id": waiting.ID})))
	assert.Equal(t, []string{"a", "b"}, plan.Tags)
	assert.Equal(t, []time.Time{apptest.Zipped, apptest.Zipped, apptest.Zipped}, []time.Time{plan.CreatedAt, plan.UpdatedAt, picture.UpdatedAt})
	assert.Equal(t, "image/png", picture.ContentType)
	assert.Equal(t, plan.ID, apptest.Do[model.SearchResults](client, "search", args{"query": "bakery"}).Results[0].ID)
	assert.Zero(t, apptest.Query[int](t, `SELECT count(*) FROM publications WHERE workspace_id = $1`, client.Workspace))

	client.Note("notes_update", args{"id": plan.ID, "body": "no alias now"})
	assert.Equal(t, []*uuid.UUID{nil}, targets(client.Note("notes_get", args{"id": waiting.ID})), "a link goes with its alias")
}

func TestWhatCannotBeANoteIsKeptAsAFile(t *testing.T) {
	client := owner(t)
	var tags strings.Builder
	for i := range limit.Tags.Max + 1 {
		fmt.Fprintf(&tags, "#t%d ", i)
	}
	flawed := vault{"big.md": strings.Repeat("a", limit.NoteBody.Max+1), "latin.md": "caf\xe9", "nul.md": "a\x00", "tags.md": tags.String()}
	report := client.Import(flawed, nil)
	assert.Equal(t, []string{"kept big.md", "kept latin.md", "kept nul.md", "kept tags.md"}, remarks(report))
	assert.Equal(t, model.Tally{Files: 4}, report.Created)
	assert.True(t, maps.Equal(flawed, apptest.Visible(client.Export(nil))))
	assert.Equal(t, 4, client.Import(flawed, nil).Unchanged)
}

func TestAnImportIsOneChangeAndADryRunIsNone(t *testing.T) {
	client := owner(t)
	many := vault{"Empty/": "", "a.png": "x"}
	for i := range 520 { // past one batch
		many[fmt.Sprintf("Folder/%d.md", i)] = fmt.Sprintf("[[%d]]", 519-i)
	}
	changes := client.User.Changes()
	rehearsed := client.Import(many, args{"dry_run": true})
	assert.Nil(t, rehearsed.ChangeID)
	assert.Empty(t, apptest.Visible(client.Export(nil)))

	report := client.Import(many, nil)
	assert.Equal(t, rehearsed.Created, report.Created)
	assert.Equal(t, changes+1, client.User.Changes())
	assert.Equal(t, []*uuid.UUID{new(noteAt(t, client, "Folder/99").ID)}, targets(noteAt(t, client, "Folder/420")))
	assert.Equal(t, 523, client.Undo(*report.ChangeID).UndoneCount)
	assert.Empty(t, apptest.Visible(client.Export(nil)))
	assert.Equal(t, report.Created, client.Import(many, nil).Created, "what was undone comes in again")
}

func TestImportingAgainTakesChangesAndKeepsEdits(t *testing.T) {
	client := owner(t)
	files := vault{"F/same.md": "1", "F/theirs.md": "1", "F/ours.md": "1", "F/both.md": "1", "F/renamed.md": "1", "F/deleted.md": "1", "Gone/old.md": "1", "p.png": "1"}
	client.Import(files, nil)
	again := client.Import(files, nil)
	assert.Equal(t, len(files), again.Unchanged)
	assert.Nil(t, again.ChangeID)

	for path, change := range map[string]args{"F/ours": {"body": "ours"}, "F/both": {"body": "ours"}, "F/renamed": {"title": "New name"}} {
		change["id"] = noteAt(t, client, path).ID
		client.Note("notes_update", change)
	}
	client.Change("notes_delete", args{"id": noteAt(t, client, "F/deleted").ID})
	client.Change("notes_delete", args{"id": noteAt(t, client, "Gone").ID})
	before := apptest.Visible(client.Export(nil))
	maps.Copy(files, vault{"F/theirs.md": "2", "F/both.md": "2", "F/renamed.md": "2", "F/deleted.md": "2", "p.png": "2", "F/new.md": "2", "F.md": "2"})

	report := client.Import(files, nil)
	after := vault{"F.md": "2", "F/same.md": "1", "F/theirs.md": "2", "F/ours.md": "ours", "F/both.md": "ours", "F/New name.md": "2", "F/new.md": "2", "p.png": "2"}
	assert.Equal(t, after, apptest.Visible(client.Export(nil)))
	assert.Equal(t, []string{"conflict F/deleted.md", "conflict F/both.md"}, remarks(report))

	client.Undo(*report.ChangeID)
	assert.Equal(t, before, apptest.Visible(client.Export(nil)))
	client.Import(files, nil)
	assert.Equal(t, after, apptest.Visible(client.Export(nil)), "an import that was undone can be made again")
}

func TestAnotherVaultOverwritesNothing(t *testing.T) {
	client := owner(t)
	first, second := vault{"Readme.md": "first", "T/a.md": "", "b.md": ""}, vault{"Readme.md": "second", "T/c.md": "", "d.md": ""}
	client.Import(first, nil)
	assert.Equal(t, model.Tally{Notes: 3}, client.Import(second, nil).Created)
	second["Readme.md"] = "second, changed"
	client.Import(second, nil)
	assert.Nil(t, client.Import(first, nil).ChangeID)
	assert.Equal(t, vault{"Readme.md": "first", "Readme 2.md": "second, changed", "T/a.md": "", "T/c.md": "", "b.md": "", "d.md": ""}, apptest.Visible(client.Export(nil)))
}

func TestAVaultGoesIntoAProject(t *testing.T) {
	client := owner(t)
	files := vault{"F/a.md": "- [ ] do", "F/b.png": "x"}
	for range 2 {
		project := client.NewProject("p")
		assert.Equal(t, model.Tally{Notes: 1, Folders: 1, Files: 1, Tasks: 1}, client.Import(files, args{"project_id": project, "tasks": true}).Created)
		assert.Equal(t, files, apptest.Visible(client.Export(args{"project_id": project})))
	}
	seen := client.User.Colleague(model.RoleOwner).Client(apptest.REST).Export(nil)
	assert.Empty(t, apptest.Visible(seen))
	assert.JSONEq(t, "[]", seen[manifest.TasksFile])

	refusal := apptest.Refusal(t, client.User.Client(apptest.REST, model.ScopeWriteNotes).Post("import_obsidian", args{"tasks": true}, apptest.Zip(t, files)))
	assert.Contains(t, refusal.Scopes, model.ScopeWriteTasks)
}

func TestAFileThatAPublicPageServesIsNotReplaced(t *testing.T) {
	client := owner(t)
	client.Import(vault{"a.md": "![[p.png]]", "p.png": "1"}, nil)
	client.Publish(noteAt(t, client, "a").ID, nil)
	assert.Equal(t, []string{"conflict p.png"}, remarks(client.Import(vault{"a.md": "![[p.png]]", "p.png": "2"}, nil)))
}

func TestAZipReachesNowhereElse(t *testing.T) {
	client := owner(t)
	report := apptest.Decode[model.ImportReport](t, client.Post("import_obsidian", nil, apptest.Zip(t, vault{
		"../up.md": "", "/root.md": "", `a\..\..\b.md`: "", "twice": "", "twice/a.md": "", `win\dows.md`: "w", "caf\x82.md": "", ".obsidian/app.json": "", "__MACOSX/._a": "",
	})))
	assert.Equal(t, []string{"skipped ../up.md", "skipped /root.md", "skipped a/../../b.md", "skipped twice", "skipped caf\ufffd.md", "skipped .obsidian"}, remarks(report))
	assert.Equal(t, vault{"twice/a.md": "", "win/dows.md": "w"}, apptest.Visible(client.Export(nil)))

	declaring := func(size uint64) []byte {
		var packed bytes.Buffer
		out := zip.NewWriter(&packed)
		to, err := out.CreateRaw(&zip.FileHeader{Name: "a.png", CompressedSize64: 100, UncompressedSize64: size})
		require.NoError(t, err)
		fmt.Fprint(to, strings.Repeat("x", 100))
		require.NoError(t, out.Close())
		return packed.Bytes()
	}
	assert.Contains(t, apptest.Refusal(t, client.Post("import_obsidian", nil, declaring(1<<40))).Message, "8 GiB")
	assert.Equal(t, []string{"skipped a.png"}, remarks(apptest.Decode[model.ImportReport](t, client.Post("import_obsidian", nil, declaring(1)))))
	assert.Contains(t, apptest.Refusal(t, client.Post("import_obsidian", nil, declaring(1)[:120])).Message, "not a whole zip")
}

func TestAVaultIsKnownByItsNameOrByMostOfItsPaths(t *testing.T) {
	client := owner(t)
	send := func(files vault) model.ImportReport {
		return apptest.Decode[model.ImportReport](t, client.Post("import_obsidian", nil, apptest.Zip(t, files)))
	}
	send(vault{"Work/Café.md": "work", "Work/P.md": "work", "Work/P/a.md": ""})
	other := send(vault{"Home/Café.md": "home", "Home/P.md": "home", "Home/P/b.md": "", "Home/c.md": "", "Home/d.md": ""})
	assert.Equal(t, []any{model.Tally{Notes: 5}, model.Tally{}, 0}, []any{other.Created, other.Updated, other.Conflicts})

	renamed := send(vault{"Copy/Cafe\u0301.md": "work, changed", "Copy/P.md": "work", "Copy/P/a.md": ""})
	assert.Equal(t, []model.Tally{{}, {Notes: 1}}, []model.Tally{renamed.Created, renamed.Updated})
	assert.Equal(t, "Cafe\u0301.md", renamed.Remarks[0].Source)
	assert.Equal(t, model.Tally{Notes: 1}, send(vault{"Home/c.md": "changed"}).Updated)
}

func TestAProjectsLinksStayInIt(t *testing.T) {
	client := owner(t)
	client.Import(vault{"b.md": "outside"}, nil)
	client.Import(vault{"a.md": "[[b]]", "F/b.md": "inside"}, args{"project_id": client.NewProject("p")})
	assert.Equal(t, []*uuid.UUID{new(noteAt(t, client, "F/b").ID)}, targets(noteAt(t, client, "a")))
}

func TestWhatIsNewInAMovedFolderGainsNoReaders(t *testing.T) {
	client := owner(t)
	viewer, project := client.User.Colleague(model.RoleViewer).Client(apptest.REST), client.NewProject("p")
	files := vault{"Diary/a.md": "", "Diary/Old/b.md": "", "c.md": ""}
	client.Import(files, nil)
	diary := client.Note("notes_update", args{"id": noteAt(t, client, "Diary").ID, "project_id": project})
	client.Change("notes_delete", args{"id": diary.ID})
	files["Diary/Old/new.md"] = ""
	client.Import(files, nil)
	assert.Equal(t, &project, noteAt(t, client, "Diary/Old/new").ProjectID)

	files = vault{"F/a.md": "", "G/a.md": ""}
	client.Import(files, args{"project_id": project})
	for _, folder := range []string{"F", "G"} {
		client.Note("notes_update", args{"id": noteAt(t, client, folder).ID, "clear": []string{"project_id"}})
	}
	files["F/secret.md"], files["G.md"] = "", "secret"
	client.Import(files, args{"project_id": project})
	assert.Nil(t, client.Import(files, args{"project_id": project}).ChangeID)
	assert.Equal(t, &project, noteAt(t, client, "F/secret").ProjectID)
	assert.Equal(t, vault{"F/a.md": "", "G/a.md": "", "c.md": ""}, apptest.Visible(viewer.Export(nil)))
}

func TestWhatAComputerLeavesInAFolderIsNotImported(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	report := apptest.Decode[model.ImportReport](t, client.Post("import_obsidian", nil, apptest.Zip(t, vault{
		"Thumbs.db": "", "._Vault": "", "Vault/A.md": "", "Vault/._A.md": "", "Vault/.DS_Store": "", "Vault/B/desktop.ini": "", "Vault/B/Plan.markdown": "",
	})))
	assert.Equal(t, model.Tally{Notes: 1, Folders: 1, Files: 1}, report.Created)
	require.Len(t, report.Remarks, 1)
	assert.Equal(t, "B/Plan.markdown", report.Remarks[0].Source)
	assert.Contains(t, report.Remarks[0].Message, "Only a file that ends in .md is a note")
}

func TestANameInACodePageIsReadOnlyIfTheZipAlsoHasItInUTF8(t *testing.T) {
	t.Parallel()
	const inCodePage, inUTF8 = "\x8f\xab\xa0\xad.md", "План.md"
	field := append(binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(inUTF8)), 0, 1}, crc32.ChecksumIEEE([]byte(inCodePage))), inUTF8...)
	var content bytes.Buffer
	vault := zip.NewWriter(&content)
	for _, header := range []zip.FileHeader{{Name: inCodePage, Extra: field}, {Name: "renamed\x82.md", Extra: field}} {
		_, err := vault.CreateHeader(&header)
		require.NoError(t, err)
	}
	require.NoError(t, vault.Close())

	client := apptest.Owner(t, apptest.REST)
	report := apptest.Decode[model.ImportReport](t, client.Post("import_obsidian", nil, content.Bytes()))
	assert.Equal(t, "План", apptest.Do[model.NoteList](client, "notes_list", nil).Notes[0].Title)
	assert.Equal(t, []int{1, 1}, []int{report.Created.Notes, report.Skipped})
	assert.Contains(t, report.Remarks[0].Message, "Zip the folder again with UTF-8 names")
}
