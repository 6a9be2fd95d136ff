package markdown_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

func TestCachedSectionsAreThoseOfTheWholeText(t *testing.T) {
	pieces := []string{"# a\n", "## b\n", "\n## c\n", "### d\n", "text\n", "text", "\n", "\n", "===\n", "---\n", "```\n", "> ", "- ", "    ", "<div>\n", "<!--\n", "-->\n", "$$\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var cache markdown.SectionCache
		text := strings.Repeat("# top\nwords\n\n## under\n", 3)
		for range 20 {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(4)):]
			require.Equal(t, markdown.Sections(text), cache.Of(text), "%q", text)
		}
	}
}
