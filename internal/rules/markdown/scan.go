// Package markdown reads and renders Obsidian's Markdown.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Mentions is what a text says of itself and of other notes, in order and with repeats.
type Mentions struct {
	// Links are the names or paths that it links to or embeds, without a heading or shown text.
	Links   []string
	Tags    []string
	Aliases []string
	// Embeds are those of Links that are embedded.
	Embeds []string
	// Properties is the frontmatter as a JSON object, or nil.
	Properties []byte

	// located is told where each link's target is, and locatedTag where each tag starts, at its #.
	located    func(placed)
	locatedTag func(at int, name string)
}

// scan is one pass over a body, which adds what it finds to its Mentions.
type scan struct {
	*Mentions
	source []byte
	// at is the offset of what a finder is looking at, and line is where that is.
	at   int
	line blockLine
	// brackets are those that are open in the line's block.
	brackets []bracket
	// definitions is nil if the text can have none.
	definitions *definitions
}

type blockLine struct {
	block ast.BlockNode
	row   int
}

// scanner knows only as much CommonMark as it takes to tell prose from code and HTML. The parsers
// for emphasis and links cost hundreds of bytes for each marker, and link definitions take
// quadratic time; every write of a 5 MiB note goes through here.
var scanner = parser.New(
	parser.WithDefaultParsers(false),
	parser.WithExtensions(extension.NewFootnoteParser()), // or a footnote's second paragraph would be code
	blockParsers(true),
	parser.WithInlineParsers(inOrder[parser.InlineParser](
		parser.NewCodeSpanParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(), mathParser{guessesTables: true},

		finder{"[", findDefinition}, finder{"[", findWikilink}, finder{"]", findDestination}, finder{"#", findTag},
	)...),
)

var scanKey = parser.NewContextKey()

// Scan finds a text's links, tags and aliases. Nothing in code counts.
func Scan(text string) Mentions {
	var mentions Mentions
	frontmatter, body := splitFrontmatter(text)
	mentions.scanFrontmatter(frontmatter)
	mentions.scanBody(body)
	return mentions
}

func (m *Mentions) scanBody(body string) {
	mayHaveMedia := strings.Contains(body, "src=")
	if !mayHaveMedia && !strings.ContainsAny(body, "[#") {
		return
	}
	s, state := &scan{Mentions: m, source: []byte(body)}, parser.NewContext()
	state.Set(scanKey, s)
	if strings.Contains(body, "]:") {
		s.definitions = &definitions{links: map[string]placed{}, used: map[string]bool{}}
	}
	if root := scanner.Parse(s.source, parser.WithContext(state)); mayHaveMedia {
		s.findMedia(root)
	}
	if s.definitions != nil {
		s.addDefinedLinks()
	}
}

// restOfBlock is the text from the finder's place to the end of its paragraph, since a Markdown link can span lines.
func (s *scan) restOfBlock() []byte {
	lines := s.line.block.Source()
	return s.source[s.at:lines[len(lines)-1].Stop]
}

// finder is an inline parser that notes what it finds and adds nothing to the tree.
type finder struct {
	trigger string
	// find looks at the start of a line, which follows a character, and returns how many bytes of the source it took.
	find func(s *scan, before rune, line []byte) int
}

func (f finder) Trigger() []byte { return []byte(f.trigger) }

func (f finder) Parse(parent ast.Node, block text.Reader, state parser.Context) ast.Node {
	line, segment := block.PeekLine()
	s := state.Get(scanKey).(*scan)
	s.at = segment.Start
	if within, _ := parent.(ast.BlockNode); within != s.line.block {
		s.line.block, s.brackets = within, s.brackets[:0]
	}
	s.line.row, _ = block.Position()
	taken := f.find(s, block.PrecedingCharacter(), line)
	if taken == 0 {
		return nil
	}
	end := segment.Start + taken
	for segment.Stop < end {
		block.AdvanceLine()
		_, segment = block.PeekLine()
	}
	block.Advance(end - segment.Start + segment.Padding)
	return parser.Nil
}
