package foldersync

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type (
	args  = apptest.Args
	vault = apptest.Vault
)

// device is a folder on disk with a token.
type device struct {
	testing.TB
	Options
	log *strings.Builder
}

func newDevice(t testing.TB, client *apptest.Client, files vault) *device {
	d := &device{TB: t, log: &strings.Builder{}}
	d.Options = Options{
		Dir: t.TempDir(), URL: client.URL, Token: client.Token, Workspace: client.Workspace,
		Tell: func(line string) { d.log.WriteString(line + "\n") }, Progress: func(int, int) {}, Confirm: func(string) bool { return false },
	}
	for name, text := range files {
		d.write(name, text)
	}
	return d
}

func (d *device) path(name string) string { return filepath.Join(d.Dir, name) }

func (d *device) write(name, text string) {
	require.NoError(d, os.MkdirAll(d.path(folderOf(name+"x")), 0o755))
	if !strings.HasSuffix(name, "/") {
		require.NoError(d, os.WriteFile(d.path(name), []byte(text), 0o644))
	}
}

func (d *device) rename(from, to string) {
	require.NoError(d, os.MkdirAll(d.path(folderOf(to)), 0o755))
	require.NoError(d, os.Rename(d.path(from), d.path(to)))
}

func (d *device) remove(name string) { require.NoError(d, os.RemoveAll(d.path(name))) }

// files leaves out folders, and all that is in one that starts with a dot.
func (d *device) files() vault {
	files := vault{}
	require.NoError(d, fs.WalkDir(os.DirFS(d.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && entry.Name()[0] == '.' {
			return fs.SkipDir
		} else if err == nil && entry.Type().IsRegular() {
			text, _ := os.ReadFile(d.path(name))
			files[name] = string(text)
		}
		return err
	}))
	return files
}

func (d *device) open() *Folder {
	f, err := Open(d.Options)
	require.NoError(d, err)
	f.grace = 0
	return f
}

func (d *device) try() error {
	f := d.open()
	defer f.Close()
	return f.Once(d.Context())
}

// sync returns what it has told.
func (d *device) sync() string {
	d.log.Reset()
	require.NoError(d, d.try(), d.log)
	return d.log.String()
}
