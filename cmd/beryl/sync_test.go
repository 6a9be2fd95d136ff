package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func TestSyncSurvivesKillsAndAServerRestoredFromAnOlderBackup(t *testing.T) {
	in, dir := install(t), t.TempDir()
	server := in.serve()
	client := in.owner(server)
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	sync := func(url string, flags ...string) *exec.Cmd {
		command := in.command(append([]string{"sync", dir, "--url", url}, flags...)...)
		command.Env = append(command.Env, "BERYL_TOKEN="+client.Token)
		return command
	}
	once := func(url string) string {
		out, err := sync(url, "--once").CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	files := apptest.Vault{}
	for i := range 600 {
		files[fmt.Sprint(i, ".md")] = fmt.Sprint("note ", i)
		write(fmt.Sprint(i, ".md"), fmt.Sprint("note ", i))
	}
	for i := range 5 {
		killed := sync(client.URL)
		require.NoError(t, killed.Start())
		time.Sleep(time.Duration(40*i) * time.Millisecond)
		require.NoError(t, killed.Process.Kill())
		_ = killed.Wait()
	}
	assert.Contains(t, once(client.URL), "in step, with 600 files")

	backup := filepath.Join(t.TempDir(), "backup")
	in.run("backup", backup)
	files["1.md"], files["later.md"] = "edited since", "made since"
	write("1.md", files["1.md"])
	write("later.md", files["later.md"])
	once(client.URL)

	restored := newInstallation(t)
	restored.run("restore", backup)
	again := restored.connect(restored.serve())
	assert.Contains(t, once(again.URL), "restored from a backup")
	assert.Equal(t, files, apptest.Visible(apptest.ReadVault(t, os.DirFS(dir))))
	assert.Equal(t, files, apptest.Visible(again.Export(nil)))
}
