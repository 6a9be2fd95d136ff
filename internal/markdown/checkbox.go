package markdown

import "github.com/yuin/goldmark/v2/ast"

// Checkboxes returns where in a text each task's mark is: the character between its brackets.
// It finds none in a text that is past the limits for a page.
func Checkboxes(text string) (marks []int) {
	start := FrontmatterOf(text).Body
	doc, err := new(fullBudget()).parse(obsidian, text[start:])
	if err != nil {
		return nil
	}
	for node := range descendants(doc.root) {
		if _, is := valueOf[checkbox](node); is {
			marks = append(marks, start+node.Parent().(ast.BlockNode).Source()[0].Start+len("["))
		}
	}
	return marks
}
