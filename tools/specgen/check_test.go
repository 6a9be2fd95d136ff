package main

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// specWith returns the real spec with one piece of text replaced.
func specWith(t *testing.T, file, old, replacement string) fs.FS {
	spec, changed := os.DirFS("../../spec"), fstest.MapFS{}
	schemas, err := fs.Glob(spec, "schemas/*.yaml")
	require.NoError(t, err)
	for _, name := range append(schemas, "openapi.yaml") {
		content, err := fs.ReadFile(spec, name)
		require.NoError(t, err)
		if name == file {
			require.Contains(t, string(content), old)
			content = []byte(strings.Replace(string(content), old, replacement, 1))
		}
		changed[name] = &fstest.MapFile{Data: content}
	}
	return changed
}

func TestAnIncompleteSpecFailsGeneration(t *testing.T) {
	_, err := loadAPI(specWith(t, "", "", ""))
	require.NoError(t, err)

	for _, test := range []struct{ file, old, replacement, want string }{
		{"openapi.yaml", "scopes: [read:notes], ", "", "needs one of scopes, anyScope and login"},
		{"openapi.yaml", "scopes: [read:notes]", "scopes: [read:note]", `"read:note" is not a scope`},
		{"openapi.yaml", ", role: viewer", "", "needs a role"},
		{"openapi.yaml", "role: editor", "role: viewer", "a viewer must not write"},
		{"openapi.yaml", ", reply: read:notes", "", "x-access.reply"},
		{"openapi.yaml", "wholeWorkspace", "wholeWorkplace", "wholeWorkplace not found"},
		{"openapi.yaml", ", openWorld: false", "", "needs the hints"},
		{"openapi.yaml", "hints: *replaces, key: task", "hints: *reads, key: task", "readOnly hint contradicts"},
		{"openapi.yaml", "      x-example: {id: NOTE_ID}\n", "", "needs an x-example"},
		{"openapi.yaml", "{query: garden, limit: 10}", "{query: garden, limit: 0}", "x-example"},
		{"openapi.yaml", "x-input: NoteInput", "x-input: NotInput", "names no schema"},
		{"schemas/common.yaml", ", x-record: task", "", "needs x-record"},
		{"schemas/common.yaml", "x-limit: title", "x-limit: name", "unknown limit"},
		{"schemas/task.yaml", "type: integer, x-limit: duration", "type: integer", "needs a maximum"},
		{"schemas/note.yaml", "common.yaml#/$defs/Title", "#/$defs/Title", "nothing is defined"},
	} {
		_, err := loadAPI(specWith(t, test.file, test.old, test.replacement))
		assert.ErrorContains(t, err, test.want)
	}
}
