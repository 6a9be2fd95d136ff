package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// Public is the part of a text that visitors may see.
type Public struct {
	Text string
	// Unclosed is set if a comment is never closed and so hides the rest. It quotes that comment's line.
	Unclosed string
}

var (
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	commentOpener = regexp.MustCompile(`%%|<!--`)
	commentCloser = map[string]string{"%%": "%%", "<!--": "-->"}

	// codeFinder has no HTML blocks: a comment that opened one would hide the code that follows it.
	codeFinder = parser.New(
		parser.WithDefaultParsers(false), blockParsers(false),
		parser.WithExtensions(extension.NewTableParser(), extension.NewFootnoteParser()),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser())...),
	)
)

// WithoutPrivate leaves out a text's frontmatter and its %% and HTML comments. It refuses a text in
// which it cannot tell where a comment ends.
func WithoutPrivate(body string) (Public, error) {
	removal := removal{Public: Public{Text: WithoutHeaders(lineEnds.Replace(body))}}
	if len(removal.Text) > limit.Page.Max {
		return Public{}, fault.Over("", limit.Page, split)
	}
	// Code cannot open a comment, but a comment can hide what opens code, so what is left is parsed again.
	const mostPasses = 12
	for pass := 0; commentOpener.MatchString(removal.Text); pass++ {
		if pass == mostPasses {
			return Public{}, unclear("Many comments hold half of a code block. Close the code in each.")
		}
		doc, err := new(fullBudget()).parse(codeFinder, removal.Text)
		if err != nil {
			return Public{}, err
		}
		stripped, err := removal.pass(doc.code())
		if err != nil {
			return Public{}, err
		} else if stripped == removal.Text {
			break
		}
		removal.Text = WithoutHeaders(stripped)
	}
	return removal.Public, nil
}

func unclear(format string, args ...any) error {
	return fault.New(model.ErrorCodeUnclearComment, "It is not clear where the note's comments end. "+format, args...)
}

// reading is what a byte of a text is part of.
type reading byte

const (
	prose reading = iota
	code
	// unclosedCode follows a fence that runs to the end. That is a slip, so it shields no comment.
	unclosedCode
)

// code marks the bytes of fenced code and of code spans on one line. An indented comment is likelier
// than indented code, and two stray backticks are likelier than a span of several lines.
func (d document) code() []reading {
	readings := make([]reading, len(d.source))
	mark := func(span text.Index, as reading) {
		for at := span.Start; at < span.Stop; at++ {
			readings[at] = as
		}
	}
	for node := range descendants(d.root) {
		if span, ok := node.(*ast.CodeSpan); ok && len(span.Value.Indices()) == 1 {
			mark(span.Value.Index(), code)
		} else if block, ok := node.(*ast.CodeBlock); ok && block.CodeBlockKind == ast.CodeBlockKindFenced {
			lines, as := block.Value.Segments(), code
			if len(lines) > 0 && lines[len(lines)-1].Stop == len(d.source) {
				as = unclosedCode
			}
			for _, line := range lines {
				mark(text.NewIndexFromSegment(line), as)
			}
		}
	}
	return readings
}

// comments returns where a text's are. One that is never closed runs to the end.
func (d document) comments() (found []text.Index) {
	if !commentOpener.Match(d.source) {
		return nil
	}
	readings := d.code()
	for at := 0; ; {
		opener := commentOpener.FindIndex(d.source[at:])
		if opener == nil {
			return found
		}
		start := at + opener[0]
		if at += opener[1]; readings[start] != prose {
			continue
		}
		closer := commentCloser[string(d.source[start:at])]
		if length := bytes.Index(d.source[at:], []byte(closer)); length >= 0 {
			at += length + len(closer)
		} else {
			at = len(d.source)
		}
		found = append(found, text.Index{Start: start, Stop: at})
	}
}

type removal struct {
	Public
	paired bool // two %% have been taken for a comment
}

// pass returns the text without comments. It stops early after one that ends in what was taken for
// code, since all that follows may then have been misread.
func (r *removal) pass(readings []reading) (string, error) {
	const remedy = "Close that comment, or put marks that are not comments in backticks or a fenced block."
	var kept strings.Builder
	body, copied := r.Text, 0
	for at := 0; ; {
		found := commentOpener.FindStringIndex(body[at:])
		if found == nil {
			break
		}
		start, inside := at+found[0], at+found[1]
		if at = inside; readings[start] == code {
			continue
		}
		closer := commentCloser[body[start:inside]]
		length := strings.Index(body[inside:], closer)
		if length < 0 {
			// A stray %% further up would have turned every comment after it inside out.
			if closer == "%%" && r.paired {
				return "", unclear("Its %%%% marks do not pair up. " + remedy)
			}
			r.Unclosed = lineAround(body, start)
			return kept.String() + body[copied:start], nil
		}
		end := inside + length + len(closer)
		misread := readings[start] == prose && readings[end-1] != prose
		if closer == "%%" {
			if r.paired = true; misread && lineAround(body, end-1) != closer {
				return "", unclear("A comment holds code that holds %%%%. Move that code out of the comment.")
			}
		}
		start, end = withOwnLines(body, copied, start, end)
		kept.WriteString(body[copied:start])
		if copied, at = end, end; misread {
			break
		}
	}
	return kept.String() + body[copied:], nil
}

func lineAround(body string, at int) string {
	line, _, _ := strings.Cut(body[strings.LastIndexByte(body[:at], '\n')+1:], "\n")
	return strings.Trim(line, "> \t")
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
