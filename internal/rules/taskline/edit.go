package taskline

import (
	"slices"
	"strings"

	"beryl/internal/rules/markdown"
)

// Edit is what becomes of one line of a note.
type Edit struct {
	markdown.TaskLine
	// Text takes the place of its box. If that is empty the line goes.
	Text string
	// Above are boxes to put on lines like it, above it.
	Above []string
}

// Apply makes some edits, which are in order, to a text, and appends more boxes.
func Apply(text string, edits []Edit, appended []string) string {
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	keepHolders(text, edits)
	edited := edit(text, edits, lineEnd, "")
	// Without its first item, a numbered list would run into the paragraph before it.
	if spaced := edit(text, edits, lineEnd, lineEnd); spaced != edited && len(markdown.TaskLines(spaced)) > len(markdown.TaskLines(edited)) {
		edited = spaced
	}
	for _, box := range appended {
		if edited != "" && !strings.HasSuffix(edited, "\n") {
			edited += lineEnd
		}
		edited += "- " + box + lineEnd
	}
	return edited
}

// keepHolders takes only the checkbox off a line that opens a comment or has other text nested in it. Without the line, that text would read differently.
func keepHolders(text string, edits []Edit) {
	indent := func(line string) int {
		return len(strings.ReplaceAll(line[:len(line)-len(strings.TrimLeft(line, " \t>"))], "\t", "    "))
	}
	goes := map[int]bool{}
	for i, each := range slices.Backward(edits) {
		if each.Text != "" {
			continue
		}
		line, at := Read(each.Box), each.Start
		holds := commentMarks.MatchString(each.Box[line.end:])
		for below := range strings.Lines(text[each.Start:]) {
			isNested := indent(below) > indent(text[each.Start:])
			if at != each.Start && strings.Trim(below, " \t>\r\n") != "" && (!goes[at] || !isNested) {
				holds = holds || isNested
				break
			}
			at += len(below)
		}
		if goes[each.Start] = !holds; holds {
			edits[i].Text = strings.TrimSpace(each.Box[len(line.Mark)+len("[]"):])
		}
	}
}

// edit puts gap in the place of a line that goes.
func edit(text string, edits []Edit, lineEnd, gap string) string {
	var edited strings.Builder
	copied := 0
	for _, each := range edits {
		edited.WriteString(text[copied:each.Start])
		opening := text[each.Start:each.At]
		for _, box := range each.Above {
			edited.WriteString(opening + box + lineEnd)
		}
		if copied = each.At + len(each.Box); each.Text != "" {
			edited.WriteString(opening + each.Text)
			continue
		}
		_, rest, _ := strings.Cut(text[copied:], "\n")
		copied = len(text) - len(rest)
		edited.WriteString(gap)
	}
	return edited.String() + text[copied:]
}
