package markdown

import (
	"io"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// calloutTones groups Obsidian's kinds of callout by colour. Any other kind looks like a note.
var calloutTones = map[string][]string{
	"good":    {"tip", "hint", "important", "success", "check", "done"},
	"caution": {"question", "help", "faq", "warning", "caution", "attention"},
	"bad":     {"failure", "fail", "missing", "danger", "error", "bug"},
	"aside":   {"example", "quote", "cite"},
}

// liftCalloutTitles moves the first line of each callout out of its paragraph, to be the quote's first child.
func (d document) liftCalloutTitles() {
	var markers []ast.Node
	for node := range descendants(d.root) {
		if _, isMarker := valueOf[calloutMarker](node); isMarker && node.Parent().Parent().Kind() == ast.KindBlockquote {
			markers = append(markers, node)
		}
	}
	for _, node := range markers {
		marker, _ := valueOf[calloutMarker](node)
		paragraph, quote, title := node.Parent(), node.Parent().Parent(), newInline(calloutTitle{marker})
		paragraph.RemoveChild(node)
		for lineGoesOn := true; lineGoesOn && paragraph.HasChildren(); {
			part := paragraph.FirstChild()
			paragraph.RemoveChild(part)
			if words, isText := part.(*ast.Text); isText {
				lineGoesOn = !words.SoftLineBreak() && !words.HardLineBreak()
				words.SetSoftLineBreak(false)
				words.SetHardLineBreak(false)
				if words.Value.IsEmpty() {
					continue
				}
			}
			title.AppendChild(part)
		}
		quote.InsertBefore(paragraph, title)
		if !paragraph.HasChildren() {
			quote.RemoveChild(paragraph)
		}
	}
}

func (*scope) writeCallout(out util.BufWriter, quote ast.Node, entering bool) outcome {
	title, isCallout := valueOf[calloutTitle](quote.FirstChild())
	if !isCallout {
		return declined
	}
	tone := "note"
	for name, kinds := range calloutTones {
		if slices.Contains(kinds, title.kind) {
			tone = name
		}
	}
	switch title.fold {
	case "+":
		return enclose(out, entering, `<details class="callout %s" open>`, "</details>\n", tone)
	case "-":
		return enclose(out, entering, `<details class="callout %s">`, "</details>\n", tone)
	default:
		return enclose(out, entering, `<div class="callout %s">`, "</div>\n", tone)
	}
}

func (t calloutTitle) write(out io.Writer, node ast.Node, entering bool) outcome {
	var fallback string
	if !node.HasChildren() {
		fallback = cases.Title(language.Und).String(strings.ReplaceAll(t.kind, "-", " "))
	}
	if t.fold != "" {
		return enclose(out, entering, `<summary class="callout-title">%s`, "</summary>\n", fallback)
	}
	return enclose(out, entering, `<div class="callout-title">%s`, "</div>\n", fallback)
}
