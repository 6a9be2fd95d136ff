package history

import (
	"fmt"
	"strings"
)

// Unified spells a text's edits in whole lines, as a unified diff with no context does.
func (c Change) Unified() string {
	var out strings.Builder
	for _, edit := range c.Edits {
		fmt.Fprintf(&out, "@@ line %d\n", edit.Line)
		old, fresh := edit.Lead+edit.Old+edit.Tail, edit.Lead+edit.New+edit.Tail
		// A last line that only gained its ending is no news.
		if rest, extends := strings.CutPrefix(fresh, old+"\n"); extends && old != "" && rest != "" {
			old, fresh = "", rest
		}
		writeLines(&out, "-", old)
		writeLines(&out, "+", fresh)
	}
	if c.Cut {
		out.WriteString("… For all of it, list this change by its id, with record_id.\n")
	}
	return out.String()
}

func writeLines(out *strings.Builder, mark, text string) {
	for line := range strings.Lines(text) {
		out.WriteString(mark + strings.TrimRight(line, "\r\n") + "\n")
	}
}
