package obsidian

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

func FuzzTaskLine(f *testing.F) {
	f.Add("- [ ] #task a ⏫ 🔁 every week when done ⏳ 2027-01-01 📅 2027-01-08 #b ^id\n  - [x] b ✅ 2027-01-01 ⛔ a,b\n\n[^1]: - [-] c\n\n> 1. [/] d[^1]")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			t.Skip("no note holds this")
		}
		lines, _ := markdown.TaskLines(text)
		for _, line := range lines {
			require.Contains(t, strings.Split(text, "\n")[line.Number-1], line.Text)
			require.LessOrEqual(t, line.Under, line.Number)
			task, _ := readTaskLine(line, time.UTC, time.Now())
			require.Equal(t, line.Text == "", strings.TrimSpace(task.Title) == "")
			require.Contains(t, line.Text, task.Title)
		}
	})
}
