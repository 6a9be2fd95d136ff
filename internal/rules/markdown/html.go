package markdown

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// After one of these a browser reads no more tags until it is closed.
	rawText = []atom.Atom{
		atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Iframe, atom.Xmp, atom.Plaintext, atom.Noembed, atom.Noframes, atom.Noscript,
	}
	void = []atom.Atom{
		atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr,
	}
	tagName     = regexp.MustCompile(`^</?[\w-]+`)
	mayHide     = regexp.MustCompile(`(?i)hidden|none|<template`)
	mayEnclose  = regexp.MustCompile(`(?i)<(object|script|style)`)
	hidingStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)
	mediaSource = regexp.MustCompile(`(?i)(<(?:img|audio|video)\s(?:[^<>]*?\s)?src=)(?:"([^"<>]*)"|'([^'<>]*)')`)
)

// opensHidden is hides for a tag as written. Few tags get as far as the tokenizer, which is costly to make.
func opensHidden(tag string) bool {
	if !mayHide.MatchString(tag) {
		return false
	}
	tokens := html.NewTokenizer(strings.NewReader(tag))
	tokens.Next()
	return hides(tokens.Token())
}

func hides(tag html.Token) bool {
	return tag.DataAtom == atom.Template || slices.ContainsFunc(tag.Attr, func(attribute html.Attribute) bool {
		return attribute.Key == "hidden" || attribute.Key == "style" && hidingStyle.MatchString(attribute.Val)
	})
}

// isProse is true of a tag that a sentence only mentions, such as <title> or List<String>.
func isProse(tag string) bool {
	name := atom.Lookup([]byte(strings.ToLower(strings.TrimLeft(tagName.FindString(tag), "</"))))
	return name == 0 || slices.Contains(rawText, name)
}

// htmlOf is empty for a node that is not HTML.
func (d document) htmlOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.HTMLBlock:
		return node.Value.Str(d.source)
	case *ast.RawHTML:
		return node.Value.Str(d.source)
	default:
		return ""
	}
}

// writeHTML passes a note's own HTML on, with its local pictures resolved like any other.
func (s *scope) writeHTML(out util.BufWriter, node ast.Node, entering bool) outcome {
	if !entering {
		return wroteWhole
	}
	raw := framed.ReplaceAllStringFunc(s.htmlOf(node), func(frame string) string {
		var card strings.Builder
		writeCard(&card, html.UnescapeString(framed.FindStringSubmatch(frame)[1]), "")
		return card.String()
	})
	if node.Kind() == ast.KindRawHTML && isProse(raw) {
		if raw != "</iframe>" {
			printf(out, "%s", raw)
		}
		return wroteWhole
	}
	_, _ = out.WriteString(mediaSource.ReplaceAllStringFunc(raw, func(tag string) string {
		parts := mediaSource.FindStringSubmatch(tag)
		to, local := localReference(html.UnescapeString(parts[2] + parts[3]))
		if !local && s.LinksOutsidePictures {
			return parts[1] + `""`
		} else if !local || to.Target == "" {
			return tag
		}
		return parts[1] + `"` + html.EscapeString(s.resolve(to).URL) + `"`
	}))
	return wroteWhole
}

// balance closes each element where the one around it ends, so that a note's stray tag cannot
// spread over the page. It also drops what the note hides, which the sanitiser would bring to light.
// It is no defence: the sanitiser comes after it.
func balance(in io.Reader) *bytes.Buffer {
	const deepest = 400
	var (
		out          bytes.Buffer
		open         []string
		hiddenInside = -1 // the depth of the element that is being dropped
	)
	closeTo := func(depth int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			if hiddenInside < 0 {
				out.WriteString("</" + open[len(open)-1] + ">")
			} else if hiddenInside == len(open)-1 {
				hiddenInside = -1
			}
		}
	}
	for tokens := html.NewTokenizer(in); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		isCode := token.DataAtom == atom.Script || token.DataAtom == atom.Style
		switch {
		case token.Type == html.EndTagToken:
			for depth, name := range slices.Backward(open) {
				if name == token.Data {
					closeTo(depth)
					break
				}
			}
			continue
		case token.Type == html.TextToken || slices.Contains(void, token.DataAtom):
		case token.Type != html.StartTagToken || len(open) == deepest || slices.Contains(rawText, token.DataAtom) && !isCode:
			tokens.NextIsNotRawText()
			continue
		default:
			if hiddenInside < 0 && (isCode || hides(token)) {
				hiddenInside = len(open)
			}
			open = append(open, token.Data)
		}
		if hiddenInside < 0 && !hides(token) {
			out.WriteString(token.String())
		}
	}
	closeTo(0)
	return &out
}
