// Package markdown reads Obsidian's Markdown.
package markdown

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// Mentions is what a text says of itself and of other notes, in order and with repeats.
type Mentions struct {
	// Links are the names or paths that it links to or embeds, without a heading or shown text.
	Links   []string
	Tags    []string
	Aliases []string
}

var obsidian = parser.New(
	parser.WithExtensions(extension.TableParser, extension.FootnoteParser),
	parser.WithInlineParsers(
		// Ahead of CommonMark's links, which would take the inner pair of brackets.
		util.Prioritized[parser.InlineParser](wikilinkParser{}, 150),
		util.Prioritized[parser.InlineParser](tagParser{}, 600),
	),
)

// Scan finds a text's links, tags and aliases. Nothing in code counts.
func Scan(text string) Mentions {
	var mentions Mentions
	frontmatter, body := splitFrontmatter(text)
	mentions.scanFrontmatter(frontmatter)
	mentions.scanBody(body)
	return mentions
}

func (m *Mentions) scanBody(body string) {
	if !strings.ContainsAny(body, "[#") {
		return
	}
	source := []byte(body)
	_ = ast.Walk(obsidian.Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *wikilink:
			m.addLink(node.target)
		case *ast.Link:
			m.addLink(localPath(node.Destination.Value(source)))
		case *ast.Image:
			m.addLink(localPath(node.Destination.Value(source)))
		case *hashtag:
			m.Tags = append(m.Tags, node.name)
		}
		return ast.WalkContinue, nil
	})
}

func (m *Mentions) addLink(target string) {
	if target = strings.TrimSpace(target); target != "" { // empty for a heading of the same note
		m.Links = append(m.Links, target)
	}
}

var external = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

// localPath returns the path that a Markdown link's destination names, or "" for a URL.
func localPath(destination string) string {
	if external.MatchString(destination) {
		return ""
	}
	path, _, _ := strings.Cut(destination, "#")
	if decoded, err := url.PathUnescape(path); err == nil && isStorable(decoded) {
		return decoded
	}
	return path
}
