//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func writeVault(t testing.TB, dir string, files apptest.Vault) {
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644), os.Chtimes(path, apptest.Zipped, apptest.Zipped)))
	}
}

func TestAFolderGoesInAndComesOut(t *testing.T) {
	in, vault, out := install(t), t.TempDir(), filepath.Join(t.TempDir(), "new", "vault")
	in.run("user", "add", "a@localhost")
	in.env = append(in.env, "BERYL_USER=a@localhost")
	files := apptest.Vault{"Plan.md": "- [ ] a\r\n", "Plan/a: b.png": "\x00"}
	writeVault(t, vault, files)
	writeVault(t, vault, apptest.Vault{".obsidian/app.json": "{}"})
	require.NoError(t, os.Symlink(t.TempDir(), filepath.Join(vault, "link")))

	assert.Contains(t, in.run("import", "obsidian", vault, "--dry-run"), "It would create 1 note, 1 file.")
	assert.Regexp(t, `^skipped +\.obsidian: .*\nskipped +link: .*\nCreated 1 note, 1 file, 1 task\.`, in.run("import", "obsidian", vault, "--tasks"))
	writeVault(t, vault, apptest.Vault{"Shed.csv": "TYPE,CONTENT\ntask,b"})
	assert.Contains(t, in.run("import", "todoist", filepath.Join(vault, "Shed.csv")), "Created 1 task, 1 project.")
	assert.Contains(t, in.fail("import", "obsidian", filepath.Join(vault, "Plan.md")), "nor a zip")

	assert.Contains(t, in.fail("export", vault), "has files in it")
	assert.Contains(t, in.run("export", out), "1 note, 1 file, 2 tasks, 1 project")
	assert.Equal(t, files, apptest.Visible(apptest.ReadVault(t, os.DirFS(out))))
	info, err := os.Stat(filepath.Join(out, "Plan.md"))
	require.NoError(t, err)
	assert.True(t, info.ModTime().Equal(apptest.Zipped))
}

func TestAnImportThatIsKilledCanBeRunAgain(t *testing.T) {
	in, vault, files := install(t), t.TempDir(), apptest.Vault{}
	in.serve()
	for i := range 3000 {
		files[fmt.Sprint(i, ".md")] = "[[1]]"
	}
	writeVault(t, vault, files)
	killed := in.command("import", "obsidian", vault, "--user", "owner@localhost")
	require.NoError(t, killed.Start())
	database := in.database()
	require.Eventually(t, func() (written bool) {
		return database.QueryRow(t.Context(), `SELECT pg_relation_size('links') > 0`).Scan(&written) == nil && written
	}, time.Minute, time.Millisecond)
	require.NoError(t, killed.Process.Kill())
	_ = killed.Wait()

	in.run("import", "obsidian", vault, "--user", "owner@localhost")
	assert.Contains(t, in.run("import", "obsidian", vault, "--user", "owner@localhost"), "Created nothing. Updated nothing. Unchanged: 3000.")
	assert.Contains(t, in.run("export", t.TempDir(), "--user", "owner@localhost"), "Exported 3000 notes to")
}

// BenchmarkImport times the program from its launch until the index is packed.
func BenchmarkImport(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			vault, random := b.TempDir(), apptest.NewLanguage(1)
			for i := range count {
				body := fmt.Sprintf("---\ntags: [t%d]\n---\n%s", i%50, random.Note(i)["body"])
				for range 3 {
					body += fmt.Sprintf(" [[Note %d]]", random.IntN(count))
				}
				writeVault(b, vault, apptest.Vault{fmt.Sprintf("Folder %d/Note %d.md", i/100, i): body})
			}
			for b.Loop() {
				b.StopTimer()
				in := newInstallation(b)
				in.run("user", "add", "a@localhost")
				b.StartTimer()
				command := in.command("import", "obsidian", vault, "--user", "a@localhost")
				require.NoError(b, command.Start())
				peak := watchMemory(command.Process.Pid)
				require.NoError(b, command.Wait())
				b.ReportMetric(peak(), "peak-MiB")
			}
		})
	}
}

// watchMemory follows a process until it ends. Its usage at exit would count PostgreSQL's too.
func watchMemory(pid int) (peakMiB func() float64) {
	ended := make(chan float64)
	go func() {
		var peak float64
		for now := apptest.PeakMiB(pid); now > 0; now = apptest.PeakMiB(pid) {
			peak = now
			time.Sleep(50 * time.Millisecond)
		}
		ended <- peak
	}()
	return func() float64 { return <-ended }
}
