package markdown_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

// FuzzLinks renames every link, which must change those and nothing else.
func FuzzLinks(f *testing.F) {
	f.Add("---\nup: \"[[A]]\"\naliases: [b]\n---\n[[A#h|x]] ![[p.png|1]] [t](A%20b.md) `[[c]]` #tag\n> - [x](<d e>)\n\n|[[A\\|s]]|\n|-|\n$[[m]]$")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			t.Skip("no argument holds this")
		}
		before := markdown.Scan(text)
		for _, found := range slices.Concat(before.Links, before.Tags, before.Aliases) {
			require.True(t, found != "" && utf8.ValidString(found) && !strings.ContainsRune(found, 0), "%q", found)
		}
		same, _ := markdown.Retarget(text, func(target string) string { return target })
		require.Equal(t, text, same)
		if renamed, spelt := markdown.Retarget(text, func(string) string { return "New name" }); spelt {
			require.True(t, utf8.ValidString(renamed))
			require.Equal(t, strings.Repeat("New name", len(before.Links)), strings.Join(markdown.Scan(renamed).Links, ""))
		}
	})
}
