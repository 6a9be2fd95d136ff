package noteedit_test

import (
	"testing"

	"github.com/alecthomas/assert/v2"

	"beryl/internal/rules/noteedit"
	"beryl/internal/rules/tag"
)

func TestRemovingATagLeavesTheRestOfTheFrontmatter(t *testing.T) {
	for before, after := range map[string]string{
		"tags:\n  # about q\n  - q\n  - b # keep\n": "tags:\n  # about q\n  - b # keep\n",
		"tags: [é, \"#q\", q/x, b]\r\n":             "tags: [é, b]\r\n",
		"tags: [b, 'q']\nx: q\n":                    "tags: [b]\nx: q\n",
		"Tag: q, b\n":                               "Tag: b\n",
		"tags: q\n":                                 "tags: \n",
	} {
		edited, isSpelt := noteedit.Retag("---\n"+before+"---\n", tag.Renamer("q", ""))
		assert.True(t, isSpelt, before)
		assert.Equal(t, "---\n"+after+"---\n", edited)
	}
}
