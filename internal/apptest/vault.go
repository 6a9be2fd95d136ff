package apptest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/transfer/manifest"
)

// Vault is files' contents by their paths. An empty folder's path ends in a slash.
type Vault = map[string]string

// Zip packs a vault.
func Zip(t testing.TB, vault Vault) []byte {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(vault)) {
		to, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: Zipped})
		require.NoError(t, err)
		fmt.Fprint(to, vault[name])
	}
	require.NoError(t, out.Close())
	return packed.Bytes()
}

// Zipped is the date of every file that Zip packs.
var Zipped = time.Date(2026, time.March, 4, 12, 0, 0, 0, time.UTC)

// ReadVault returns all that is in a folder or a zip.
func ReadVault(t testing.TB, files fs.FS) Vault {
	vault := Vault{}
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if delete(vault, path.Dir(name)+"/"); entry.IsDir() {
			vault[name+"/"] = ""
			return nil
		}
		content, err := fs.ReadFile(files, name)
		vault[name] = string(content)
		return err
	}))
	return vault
}

// Import brings in a vault, as it is and not as one folder's contents.
func (c *Client) Import(vault Vault, args Args) model.ImportReport {
	c.t.Helper()
	inFolder := Vault{}
	for name, content := range vault {
		inFolder["vault/"+name] = content
	}
	return Decode[model.ImportReport](c.t, c.Post(operation.ImportObsidian.ID, args, Zip(c.t, inFolder)))
}

// Export returns the client's vault.
func (c *Client) Export(args Args) Vault {
	c.t.Helper()
	reply := c.Over(REST).Call(operation.Export.ID, args)
	require.False(c.t, reply.Refused, "%s", reply.Body)
	files, err := zip.NewReader(bytes.NewReader(reply.Body), int64(len(reply.Body)))
	require.NoError(c.t, err)
	return ReadVault(c.t, files)
}

// Visible leaves out the manifest.
func Visible(vault Vault) Vault {
	vault = maps.Clone(vault)
	maps.DeleteFunc(vault, func(name, _ string) bool { return strings.HasPrefix(name, manifest.Folder+"/") })
	return vault
}
