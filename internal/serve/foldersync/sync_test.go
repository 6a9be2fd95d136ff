package foldersync

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/fault"
	"beryl/internal/identity/account"
)

func noteAt(client *apptest.Client, path string) model.Note {
	return client.Note("notes_get", args{"id": apptest.Do[model.NoteList](client, "notes_list", args{"title": path}).Notes[0].ID})
}

func home(t *testing.T) (*apptest.Client, *device) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	d := newDevice(t, client.User.Client(apptest.REST), vault{"Plan.md": "one\ntwo\nthree\n", "Garden/Beds.md": "see [[Plan]] ![[map.png]]\n", "Garden/map.png": "\x89PNG"})
	d.sync()
	return client, d
}

func TestAVaultGoesFromOneFolderToAnotherByteForByte(t *testing.T) {
	t.Parallel()
	client, files := apptest.Owner(t, apptest.REST), vault{
		"a.md": "\ufeff---\r\nx: [\r\n---\r\n", "a/b.MD": "\n", "a/A.md": "", "What? #1.md": "[[nothing]]", "Cafe\u0301/ lead .md": "x", "latin.md": "caf\xe9",
		".gitignore": "*", "empty.bin": "", "F/G/p.png": "\x00\x01", "tags.md": strings.Repeat("[[a]] ", 3) + manyTags(),
	}
	one, other := newDevice(t, client, files), newDevice(t, client, nil)
	one.write("Empty/", "")
	for _, left := range []string{".obsidian/app.json", ".DS_Store", "a.md~", "F/.syncthing.x.md.tmp"} {
		one.write(left, "x")
	}
	require.NoError(t, os.Symlink("/etc", one.path("link")))
	one.sync()
	other.sync()
	assert.Equal(t, files, other.files())
	assert.DirExists(t, other.path("Empty"))
	assert.Empty(t, one.sync()+other.sync())
	assert.Nil(t, client.Import(files, nil).ChangeID, "a later import doubles nothing")
}

func manyTags() (text string) {
	for i := range limit.Tags.Max + 1 {
		text += fmt.Sprint(" #t", i)
	}
	return text
}

func TestAnImportedVaultIsRecognisedWhicheverSideHasChanged(t *testing.T) {
	t.Parallel()
	client, files := apptest.Owner(t, apptest.REST), vault{"F/a.md": "a b\nc\n", "F/b.md": "b\n", "F/c.md": "one\ntwo\n", "F/p.png": "p", "d.md": "mine"}
	client.Import(files, nil)
	client.Change("notes_update", args{"id": noteAt(client, "b").ID, "body": "newer\n"})
	client.Change("notes_update", args{"id": noteAt(client, "c").ID, "body": "zero\none\ntwo\n"})
	files["F/a.md"], files["F/c.md"], files["d.md"] = "a b\nc\nd\n", "one\ntwo\nthree\n", "of another vault"
	d := newDevice(t, client, files)
	d.DryRun = true
	assert.Contains(t, d.sync(), "send      F/a.md")
	assert.NoDirExists(t, d.path(".beryl"))
	d.DryRun = false
	assert.Contains(t, d.sync(), "conflict  d.md")
	copied := time.Now().Format("d (conflict 2006-01-02 ") + "1).md"
	assert.Equal(t, vault{"F/a.md": files["F/a.md"], "F/b.md": "newer\n", "F/c.md": "zero\none\ntwo\nthree\n", "F/p.png": "p", "d.md": "mine", copied: "of another vault"}, d.files())
}

func TestARenameKeepsTheRecordAndLinksAreRewrittenOnce(t *testing.T) {
	client, d := home(t)
	plan, garden := noteAt(client, "Plan"), noteAt(client, "Garden")
	page := client.Publish(plan.ID, nil)
	d.rename("Plan.md", "New/Scheme.md")
	d.write("New/Scheme.md", "one\ntwo\nthree\nfour\n")
	d.rename("Garden", "Yard")
	d.rename("Yard/map.png", "Yard/chart.png")
	d.write("Yard/Beds.md", "see [[New/Scheme]] ![[map.png]]\n") // as Obsidian would, for one of them
	d.sync()
	assert.Equal(t, []any{plan.ID, garden.ID, "see [[New/Scheme]] ![[chart.png]]\n"}, []any{noteAt(client, "Scheme").ID, noteAt(client, "Yard").ID, d.files()["Yard/Beds.md"]})
	assert.Contains(t, client.Visitor().Read(page.URL), "three")

	d.rename("New/Scheme.md", "New/scheme.md")
	d.sync()
	assert.Equal(t, "scheme", client.Note("notes_get", args{"id": plan.ID}).Title)
	client.Change("notes_update", args{"id": plan.ID, "title": "../../up: <there>", "parent_id": garden.ID})
	d.sync()
	assert.Contains(t, d.files(), "Yard/up there.md")
	d.remove("Yard/up there.md")
	assert.Contains(t, d.sync(), "It is published")
	assert.Contains(t, d.files(), "Yard/up there.md")
}

func TestEditsMergeAndBeatDeletes(t *testing.T) {
	client, d := home(t)
	plan, beds := noteAt(client, "Plan").ID, noteAt(client, "Beds").ID
	client.Change("notes_edit", args{"id": plan, "edits": []args{{"op": "replace", "old_text": "one", "text": "first"}}})
	d.write("Plan.md", "one\ntwo\nlast\n")
	client.Change("notes_delete", args{"id": noteAt(client, "Garden").ID})
	d.write("Garden/Beds.md", "kept")
	d.sync()
	assert.Equal(t, vault{"Plan.md": "first\ntwo\nlast\n", "Garden/Beds.md": "kept"}, d.files())
	assert.Equal(t, beds, noteAt(client, "Beds").ID)
	assert.FileExists(t, d.path(".trash/Garden/map.png"))

	client.Change("notes_edit", args{"id": plan, "edits": []args{{"op": "append", "text": "more"}}})
	d.remove("Plan.md")
	d.remove("Garden/Beds.md")
	d.write("Other.md", "so that the folder is not empty")
	d.sync()
	assert.Contains(t, d.files()["Plan.md"], "more")
	d.write("Garden/Beds.md", "back")
	d.sync()
	assert.Equal(t, "back", client.Note("notes_get", args{"id": beds}).Body, "a file that returns is the same note")
}

func TestMishapsDeleteNothingOnTheServer(t *testing.T) {
	for name, mishap := range map[string]func(*testing.T, *device){
		"an emptied folder": func(t *testing.T, d *device) {
			d.remove("Plan.md")
			d.remove("Garden")
			require.ErrorContains(t, d.try(), "--allow-deletes")
			d.write("Plan.md", "one\ntwo\nthree\n")
			require.ErrorContains(t, d.try(), "--allow-deletes", "fewer do not pass after a restart")
		},
		"lost state":   func(_ *testing.T, d *device) { d.remove("Plan.md"); d.remove(".beryl"); d.sync() },
		"spoilt state": func(_ *testing.T, d *device) { d.remove("Plan.md"); d.write(stateFile, "x"); d.sync() },
		"a placeholder and a link": func(t *testing.T, d *device) {
			d.rename("Plan.md", ".Plan.md.icloud")
			d.remove("Garden")
			require.NoError(t, os.Symlink(t.TempDir(), d.path("Garden")))
			d.sync()
		},
		"a half-written file": func(t *testing.T, d *device) {
			d.write("Plan.md", "\x00\x00\x00")
			require.ErrorIs(t, d.try(), ErrLeftOut)
		},
		"an unmounted folder": func(t *testing.T, d *device) {
			f := d.open()
			defer f.Close()
			_, err := Open(d.Options)
			require.ErrorContains(t, err, "another beryl sync")
			require.NoError(t, os.Rename(d.Dir, d.Dir+"-gone"))
			require.NoError(t, os.Mkdir(d.Dir, 0o700))
			require.ErrorContains(t, f.Once(t.Context()), "unmounted")
		},
		"a revoked token": func(t *testing.T, d *device) {
			d.Token += "x"
			require.True(t, fault.Is(d.try(), model.ErrorCodeUnauthorized))
		},
	} {
		t.Run(name, func(t *testing.T) {
			client, d := home(t)
			before := client.User.Changes()
			mishap(t, d)
			assert.Equal(t, before, client.User.Changes())
		})
	}
}

func TestProjectsHoldOnDisk(t *testing.T) {
	client, d := home(t)
	client.User.Colleague(model.RoleEditor)
	project, garden := client.NewProject("Private"), noteAt(client, "Garden").ID
	client.Change("notes_update", args{"id": garden, "project_id": project})
	d.write("Shared/x.md", "x")
	d.sync()
	d.rename("Garden/Beds.md", "Shared/Beds.md")
	d.rename("Garden/map.png", "Pictures/map.png")
	assert.Contains(t, d.sync(), "other people would see it")
	assert.Equal(t, []any{&project, &project, true}, []any{noteAt(client, "Beds").ProjectID, noteAt(client, "Pictures").ProjectID, d.files()["Garden/Beds.md"] != ""})

	d.Token = client.User.ClientWith(apptest.REST, account.TokenRequest{Projects: []uuid.UUID{project}}).Token
	before := client.User.Changes()
	d.sync()
	assert.Equal(t, []any{before, 2}, []any{client.User.Changes(), len(d.files())}, "a narrowed token")
	assert.FileExists(t, d.path(".trash/Plan.md"))

	only := newDevice(t, client, vault{"New.md": "new"})
	only.Project = &project
	only.sync()
	assert.Equal(t, []any{&project, 3}, []any{noteAt(client, "New").ProjectID, len(only.files())})
}

func TestWhatIsSentAnewStaysInItsProject(t *testing.T) {
	client, d := home(t)
	colleague, project := client.User.Colleague(model.RoleOwner).Client(apptest.REST), client.NewProject("Private")
	salary := client.Note("notes_create", args{"title": "Salary", "body": "high", "project_id": project}).ID
	client.Upload(args{"name": "slip.png", "project_id": project}, strings.NewReader("slip"))
	client.Note("notes_create", args{"title": "Raise", "body": "ask", "parent_id": client.Note("notes_create", args{"title": "Talks", "project_id": project}).ID})
	d.sync()
	seen := colleague.Export(nil)
	client.Change("notes_update", args{"id": salary, "body": "higher"})
	d.write("Salary.md", "highest")
	d.sync()
	for _, name := range []string{"slip.png", "Talks"} {
		d.rename(name, ".away/"+name)
		d.sync()
		d.remove(".beryl")
		d.rename(".away/"+name, name)
		d.sync()
	}
	d.remove("Salary.md")
	d.write("Pay.md", "all in other words")
	d.sync()
	assert.Equal(t, apptest.Visible(seen), apptest.Visible(colleague.Export(nil)))

	colleague.Change("notes_update", args{"id": noteAt(client, "Plan").ID, "project_id": colleague.NewProject("Theirs")})
	d.write("Plan.md", "an edit that was not sent in time")
	require.ErrorIs(t, d.try(), ErrLeftOut)
	assert.Zero(t, apptest.Do[model.NoteList](client, "notes_list", args{"title": "Plan"}).Count)
	assert.Contains(t, d.files(), "Plan.md")
}

func TestANoteCanBeRenamedAwayFromItsFolder(t *testing.T) {
	_, d := home(t)
	d.write("Garden.md", "about it")
	d.sync()
	d.rename("Garden.md", "About.md")
	files := d.files()
	d.sync()
	assert.Equal(t, files, d.files())
}

func TestAWatchedFolderFollowsBothWaysThroughRefusals(t *testing.T) {
	client, d := home(t)
	var requests atomic.Int32
	target, _ := url.Parse(client.URL)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := requests.Add(1); n == 2 || n == 5 {
			w.WriteHeader(map[int32]int{2: http.StatusServiceUnavailable, 5: http.StatusTooManyRequests}[n])
			return
		}
		(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorHandler: func(http.ResponseWriter, *http.Request, error) {}}).ServeHTTP(w, r)
	}))
	defer proxy.Close()
	d.URL, d.Tell = proxy.URL, func(string) {}
	f, err := Open(d.Options)
	require.NoError(t, err)
	require.NoError(t, f.Once(t.Context())) // as the command does
	ctx, stop := context.WithCancel(t.Context())
	var watching sync.WaitGroup
	watching.Go(func() { assert.NoError(t, errors.Join(f.Watch(ctx), f.Close())) })
	defer watching.Wait()
	defer stop()
	soon := func(holds func() bool) { require.Eventually(t, holds, 30*time.Second, 20*time.Millisecond) }
	tasks := func(status string) []model.Task {
		return apptest.Do[model.TaskList](client, "tasks_list", args{"status": status}).Tasks
	}

	d.write("Deep/Er/To do.md", "- [ ] Van #task\n- [ ] Tent #task\n")
	soon(func() bool { return len(tasks("inbox")) == 2 })
	id := noteAt(client, "To do").ID
	d.rename("Deep/Er/To do.md", "Deep/Er/To do.md~") // as Vim saves
	d.write("Deep/Er/To do.md", "- [x] Van #task\n- [ ] Tent #task\n")
	soon(func() bool { return len(tasks("done")) == 1 })
	client.Change("tasks_complete", args{"id": tasks("inbox")[0].ID})
	soon(func() bool { return strings.Contains(d.files()["Deep/Er/To do.md"], "[x] Tent") })
	assert.Equal(t, id, noteAt(client, "To do").ID)
	d.rename("Deep", "Shallow")
	soon(func() bool { return strings.HasPrefix(noteAt(client, "To do").Path, "Shallow") })
	for _, text := range []string{"one", "two"} {
		d.write("Shallow/Er/To do.md", text)
		soon(func() bool { return noteAt(client, "To do").Body == text })
	}
}
