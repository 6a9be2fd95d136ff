package markdown

import (
	"io"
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

// write shows a state that a plugin or a theme adds, such as [/] or [!], as its character in the box.
func (c checkbox) write(out io.Writer) {
	switch c {
	case "x", "X":
		printf(out, `<input type="checkbox" disabled checked aria-label="Done"> `)
	case "-":
		printf(out, `<input type="checkbox" disabled aria-label="Cancelled" data-mark="-"> `)
	case " ":
		printf(out, `<input type="checkbox" disabled aria-label="To do"> `)
	default:
		printf(out, `<input type="checkbox" disabled aria-label="To do" data-mark="%s"> `, string(c))
	}
}
