package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
)

// Checkbox is one that starts a list item.
type Checkbox struct {
	// Mark is the offset of the character between its brackets.
	Mark    int
	Checked bool
	// Text is the rest of its line.
	Text string
}

// Checkboxes lists a text's. It finds none in a text that is past the limits for a page.
func Checkboxes(text string) (boxes []Checkbox) {
	start := FrontmatterOf(text).Body
	doc, err := new(fullBudget()).parse(obsidian, text[start:])
	if err != nil {
		return nil
	}
	for node := range descendants(doc.root) {
		if mark, is := valueOf[checkbox](node); is {
			at := start + node.Parent().(ast.BlockNode).Source()[0].Start + len("[")
			rest, _, _ := strings.Cut(text[at+len(mark)+len("]"):], "\n")
			boxes = append(boxes, Checkbox{at, mark == "x" || mark == "X", strings.TrimSpace(rest)})
		}
	}
	return boxes
}

// TaskLine is the first line of a list item that has a checkbox.
type TaskLine struct {
	// Number counts the text's lines from 1. Under is that of the task that it is nested in, or 0.
	Number, Under int
	Mark, Text    string
}

// TaskLines lists those of a text that are outside its comments, or refuses one that is past the limits for a page.
func TaskLines(text string) (found []TaskLine, err error) {
	start := FrontmatterOf(text).Body
	doc, err := new(fullBudget()).parse(obsidian, text[start:])
	if err != nil {
		return nil, err
	}
	numbers, number, counted, comments := map[ast.Node]int{}, 1, 0, doc.comments()
	for node := range descendants(doc.root) {
		mark, is := valueOf[checkbox](node)
		if !is {
			continue
		}
		at := start + node.Parent().(ast.BlockNode).Source()[0].Start
		for len(comments) > 0 && start+comments[0].Stop <= at {
			comments = comments[1:]
		}
		isFootnote := at < counted // which the parser moves to the end
		if isFootnote || len(comments) > 0 && start+comments[0].Start < at {
			continue
		}
		number, counted = number+strings.Count(text[counted:at], "\n"), at
		rest, _, _ := strings.Cut(text[at:], "\n")
		line, item := TaskLine{Number: number, Mark: string(mark), Text: strings.TrimSpace(strings.TrimPrefix(rest, "["+string(mark)+"]"))}, node.Parent().Parent()
		for above := item; above != nil && line.Under == 0; above = above.Parent() {
			line.Under = numbers[above]
		}
		numbers[item], found = number, append(found, line)
	}
	return found, nil
}
