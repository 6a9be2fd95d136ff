package spec_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	t.Parallel()
	var (
		code      = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
		link      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
		heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
		notInSlug = regexp.MustCompile(`[^\w -]`)
	)
	pages, err := filepath.Glob("../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range append(pages, "../README.md", "../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			target := text
			if found[1] != "" {
				target, err = os.ReadFile(filepath.Join(filepath.Dir(page), found[1]))
				assert.NoError(t, err, page)
			}
			anchors := map[string]bool{"": true}
			for _, title := range heading.FindAllSubmatch(target, -1) {
				anchors[strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(string(title[1])), ""), " ", "-")] = true
			}
			assert.True(t, anchors[found[2]], "%s has %s", page, found[0])
		}
	}
}
