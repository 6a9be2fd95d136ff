package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"

	"beryl/gen/limit"
	"beryl/internal/fault"
)

var (
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	commentOpener = regexp.MustCompile(`%%|<!--`)
	commentCloser = map[string]string{"%%": "%%", "<!--": "-->"}
)

// WithoutPrivate returns a note's body with no frontmatter and no %% or HTML comments. A comment
// that is never closed runs to the end. Wherever there is doubt, text is left out.
func WithoutPrivate(body string) (string, error) {
	body = withoutFrontmatter(lineEnds.Replace(body))
	if len(body) > limit.Page.Max {
		return "", fault.Over("", limit.Page, split)
	}
	// Code cannot open a comment, but a comment can hide what opens code, so what is left is parsed again.
	const carefulPasses = 8
	for pass := 0; commentOpener.MatchString(body); pass++ {
		if pass > 2*carefulPasses { // only markers that removal itself keeps forming get this far
			return body[:commentOpener.FindStringIndex(body)[0]], nil
		}
		isCode := make([]bool, len(body))
		if pass < carefulPasses {
			doc, err := new(fullBudget()).parse(body)
			if err != nil {
				return "", err
			}
			doc.markCode(isCode)
		}
		stripped := removeComments(body, isCode)
		if stripped == body {
			break
		}
		body = withoutFrontmatter(stripped)
	}
	return body, nil
}

// withoutFrontmatter also takes frontmatter that follows blank lines. Obsidian would show that as
// text, but whoever wrote it meant it as frontmatter.
func withoutFrontmatter(body string) string {
	trimmed := strings.TrimLeft(body, "\ufeff \t\n")
	if _, rest := splitFrontmatter(trimmed); len(rest) < len(trimmed) {
		return rest
	}
	return strings.TrimPrefix(body, "\ufeff")
}

// markCode marks fenced code and code spans. Not indented code: an indented comment is the likelier.
func (d document) markCode(isCode []bool) {
	for node := range descendants(d.root) {
		var spans []text.Index
		switch node := node.(type) {
		case *ast.CodeSpan:
			spans = node.Value.Indices()
		case *ast.CodeBlock:
			for _, line := range node.Value.Segments() {
				if node.CodeBlockKind == ast.CodeBlockKindFenced {
					spans = append(spans, text.NewIndexFromSegment(line))
				}
			}
		}
		for _, span := range spans {
			for at := span.Start; at < span.Stop; at++ {
				isCode[at] = true
			}
		}
	}
}

// removeComments stops early after a comment that ends in what was taken for code, since all
// that follows may then have been misread.
func removeComments(body string, isCode []bool) string {
	var kept strings.Builder
	copied := 0
	for at := 0; ; {
		found := commentOpener.FindStringIndex(body[at:])
		if found == nil {
			break
		}
		start, inside := at+found[0], at+found[1]
		if isCode[start] {
			at = inside
			continue
		}
		closer := commentCloser[body[start:inside]]
		length := strings.Index(body[inside:], closer)
		if length < 0 {
			return kept.String() + body[copied:start]
		}
		end := inside + length + len(closer)
		misread := isCode[end-1]
		start, end = withOwnLines(body, copied, start, end)
		kept.WriteString(body[copied:start])
		if copied, at = end, end; misread {
			break
		}
	}
	return kept.String() + body[copied:]
}

// withOwnLines widens a comment that has its lines to itself, so that no blank line splits the
// list or table around it.
func withOwnLines(body string, from, start, end int) (int, int) {
	lineStart := from + len(strings.TrimRight(body[from:start], " \t"))
	after, endsLine := strings.CutPrefix(strings.TrimLeft(body[end:], " \t"), "\n")
	if endsLine && (lineStart == 0 || body[lineStart-1] == '\n') {
		return lineStart, len(body) - len(after)
	}
	return start, end
}
