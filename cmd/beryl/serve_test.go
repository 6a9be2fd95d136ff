//go:build unix

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

type args = apptest.Args

func (in *installation) postgresRuns() bool {
	_, err := os.Stat(filepath.Join(in.data, "postgres", "postmaster.pid"))
	return err == nil
}

func TestTheFirstRunIsTheWholeSetUp(t *testing.T) {
	in := install(t)
	server := in.serve()
	path := filepath.Join(in.data, "mcp.json")
	assert.Contains(t, server.greeting, path)
	assert.Contains(t, server.greeting, "owner@localhost, in the time zone Europe/Lisbon")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())

	config, owner := in.config(), in.owner(server)
	assert.Equal(t, []string{"http", server.url + "/mcp"}, []string{config.Type, config.URL})
	assert.NotContains(t, server.greeting, owner.Token)
	assert.Regexp(t, "workspace "+owner.Workspace+" +never +read:notes,read:projects,read:routines,read:tasks,write:notes,write:projects,write:routines,write:tasks$",
		in.run("token", "list", "--user", "owner@localhost"))
	task := owner.Task("tasks_create", args{"title": "t", "scheduled_at": "2027-07-01T09:00"})
	assert.Equal(t, "2027-07-01T09:00:00+01:00", *task.ScheduledAt)

	require.NoError(t, server.end(syscall.SIGINT))
	assert.False(t, in.postgresRuns(), "PostgreSQL stops with Beryl")

	server = in.serve("--owner", "other@localhost")
	assert.NotContains(t, server.greeting, "Made the user")
	assert.Equal(t, config, in.config())
	assert.Equal(t, task, in.owner(server).Task("tasks_get", args{"id": task.ID}))
}

func TestItRunsUnderAnOrdinaryAccount(t *testing.T) {
	in := install(t)
	home := filepath.Dir(in.data)
	if os.Geteuid() == 0 {
		const ordinary = 65534 // nobody
		program, err := os.ReadFile(in.program)
		require.NoError(t, err)
		in.program, in.account = filepath.Join(home, "beryl"), &syscall.Credential{Uid: ordinary, Gid: ordinary}
		syscall.ForkLock.RLock() // a parallel test's child would inherit the open file, and so make it busy
		err = os.WriteFile(in.program, program, 0o755)
		syscall.ForkLock.RUnlock()
		require.NoError(t, err)
		require.NoError(t, os.Chown(home, ordinary, ordinary))
	}
	in.env = slices.DeleteFunc(in.env, func(setting string) bool { return strings.HasPrefix(setting, "BERYL_DATA=") })
	in.env, in.data = append(in.env, "HOME="+home, "XDG_DATA_HOME="+filepath.Join(home, "share")), filepath.Join(home, "share", "beryl")

	server := in.serve()
	assert.Equal(t, "n", in.owner(server).Note("notes_create", args{"title": "n"}).Title)
	require.NoError(t, server.end(syscall.SIGTERM))
	assert.False(t, in.postgresRuns())
}

func TestKillNineLosesNothing(t *testing.T) {
	in := install(t)
	server := in.serve()
	notes := func() int { return apptest.Do[model.NoteList](in.owner(server), "notes_list", nil).Count }
	in.owner(server).Note("notes_create", args{"title": "before Beryl dies"})

	require.Error(t, server.end(syscall.SIGKILL))
	server = in.serve()
	assert.Equal(t, 1, notes())
	in.owner(server).Note("notes_create", args{"title": "before PostgreSQL dies"})

	apptest.KillPostgres(t, in.data)
	require.Eventually(t, func() bool { return !in.owner(server).Call("notes_list", nil).Refused }, time.Minute, 20*time.Millisecond)
	in.owner(server).Note("notes_create", args{"title": "before both die"})

	require.Error(t, server.end(syscall.SIGKILL))
	apptest.KillPostgres(t, in.data)
	server = in.serve()
	assert.Equal(t, 3, notes())
	require.NoError(t, server.end(syscall.SIGTERM))
	assert.False(t, in.postgresRuns())
}

func TestTwoServersStartTogether(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"own cluster", "database URL"} {
		t.Run(name, func(t *testing.T) {
			in := install(t)
			if name == "database URL" {
				in.env = append(in.env, "BERYL_DATABASE_URL="+apptest.EmptyDatabase(t))
			}
			awaitFirst, awaitSecond := in.launch(), in.launch()
			first, second := awaitFirst(), awaitSecond()
			assert.Equal(t, 1, strings.Count(first.greeting+second.greeting, "Made the user"))
			assert.Equal(t, name == "own cluster", in.postgresRuns())

			note := in.owner(first).Note("notes_create", args{"title": "n"})
			require.NoError(t, first.end(syscall.SIGTERM))
			assert.Equal(t, note, in.owner(second).Note("notes_get", args{"id": note.ID}))
		})
	}
}

func TestServeFlags(t *testing.T) {
	in := install(t)
	in.env = append(in.env, "BERYL_DATABASE_URL="+apptest.EmptyDatabase(t), "BERYL_RATE_LIMIT=1")
	assert.Contains(t, in.fail("serve", "--listen", "127.0.0.1:0", "--base-url", "beryl.example"), "--base-url")
	assert.Contains(t, in.fail("serve", "--listen", "127.0.0.1:0", "--owner", "me"), "--owner")

	server := in.serve("--base-url", "https://Beryl.example:443/")
	assert.Equal(t, "https://beryl.example/mcp", in.config().URL)
	assert.Contains(t, in.fail("serve", "--listen", strings.TrimPrefix(server.url, "http://")), "--listen")

	owner := in.owner(server).Over(apptest.REST)
	assert.Equal(t, http.StatusOK, owner.Call("notes_list", nil).Status)
	assert.Equal(t, http.StatusTooManyRequests, owner.Call("notes_list", nil).Status)
}
