package markdown

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"
	extended "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/util"

	"beryl/internal/base/textfold"
)

// Heading is an entry of a page's contents.
type Heading struct {
	Level    int
	Text, ID string
}

// anchor is the id that a heading's text, or a link's fragment, stands for.
func anchor(fragment string) string {
	if id, isBlock := strings.CutPrefix(fragment, "^"); isBlock {
		return "block-" + strings.ToLower(id)
	}
	words := strings.FieldsFunc(textfold.Case(fragment), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	return cmp.Or(strings.Join(words, "-"), "section")
}

// innermost returns the last heading of a fragment such as Plan#Later.
func innermost(fragment string) string { return fragment[strings.LastIndex(fragment, "#")+1:] }

func (s *scope) writeHeading(out util.BufWriter, node ast.Node, entering bool) outcome {
	if s.outer != nil || !entering {
		return declined
	}
	heading := Heading{Level: node.(*ast.Heading).Level, Text: s.plain(node)}
	heading.ID = anchor(heading.Text)
	if s.usedIDs[heading.ID]++; s.usedIDs[heading.ID] > 1 {
		heading.ID += fmt.Sprintf("_%d", s.usedIDs[heading.ID])
	}
	s.headings = append(s.headings, heading)
	printf(out, `<h%s id="%s">`, strconv.Itoa(heading.Level), heading.ID)
	return wrapped
}

func (d document) dropTitle(title string) {
	first, isHeading := d.root.FirstChild().(*ast.Heading)
	if isHeading && first.Level == 1 && title != "" && textfold.Case(d.plain(first)) == textfold.Case(strings.TrimSpace(title)) {
		d.root.RemoveChild(first)
	}
}

// keepOnly cuts a document down to the section or block that a fragment names, if it has that.
func (d document) keepOnly(fragment string) bool {
	var kept []ast.Node
	if strings.HasPrefix(fragment, "^") {
		kept = d.block(fragment)
	} else {
		kept = d.section(strings.Split(fragment, "#"))
	}
	if len(kept) == 0 {
		return false
	}
	for block := range d.root.Children() {
		if block.Kind() == extended.KindFootnoteDefinition && !slices.Contains(kept[:1], block) {
			kept = append(kept, block)
		}
	}
	d.root.RemoveChildren()
	for _, block := range kept {
		d.root.AppendChild(block)
	}
	return true
}

// section returns the blocks from a heading to the next of its rank. path names it and those above it.
func (d document) section(path []string) []ast.Node {
	const ranks = 6
	if len(path) > ranks {
		return nil
	}
	blocks := slices.Collect(d.root.Children())
	for _, name := range path {
		wanted := anchor(name)
		start := slices.IndexFunc(blocks, func(block ast.Node) bool {
			return block.Kind() == ast.KindHeading && anchor(d.plain(block)) == wanted
		})
		if start < 0 {
			return nil
		}
		blocks = blocks[start:]
		if length := slices.IndexFunc(blocks[1:], func(block ast.Node) bool {
			next, isHeading := block.(*ast.Heading)
			return isHeading && next.Level <= blocks[0].(*ast.Heading).Level
		}); length >= 0 {
			blocks = blocks[:1+length]
		}
	}
	return slices.DeleteFunc(blocks, func(block ast.Node) bool { return block.Kind() == extended.KindFootnoteDefinition })
}

// block returns the block that ends in ^id. An id on a line of its own names the block before it.
func (d document) block(fragment string) []ast.Node {
	for node := range descendants(d.root) {
		if id, isID := valueOf[blockID](node); isID && strings.EqualFold("^"+string(id), fragment) {
			block := node.Parent()
			switch {
			case block.Kind() == extended.KindTableCell: // right under a table, the id reads as one more row
				for block.Kind() != extended.KindTable {
					block = block.Parent()
				}
			case block.FirstChild() == node && block.PreviousSibling() != nil:
				block = block.PreviousSibling()
			case block.Parent().Kind() == ast.KindListItem:
				return slices.Collect(block.Parent().Children())
			}
			return []ast.Node{block}
		}
	}
	return nil
}
