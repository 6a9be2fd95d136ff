package markdown

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/util"

	"beryl/gen/limit"
)

// How far embeds go before they become links.
const (
	DeepestEmbed = 3
	MostEmbeds   = 100
)

// label is what a wikilink shows. It comes from the linking text alone.
func (w wikilink) label() string {
	if w.shown != "" && (!w.Embed || !imageSize.MatchString(w.shown)) {
		return w.shown
	}
	parts := strings.FieldsFunc(w.Target+"#"+w.Fragment, func(r rune) bool { return r == '#' })
	return strings.Join(parts, " › ")
}

// resolve finds nothing once the page's addresses outgrow its text's limit: a short link can stand for a long one.
func (s *scope) resolve(to Reference) Target {
	target := Target{URL: s.URL, Source: s.Source}
	if to.Target != "" {
		target = s.Resolve(to)
	}
	if s.addressBytes += len(target.URL); s.addressBytes > limit.Page.Max {
		return Target{}
	}
	return target
}

func (s *scope) href(to Reference, target Target) string {
	if to.Fragment == "" || target.MediaType != "" {
		return target.URL
	}
	if to.Target == "" && s.outer == nil {
		return to.Anchor()
	}
	return target.URL + to.Anchor()
}

// writeLink handles [text](Note.md); a URL is left to CommonMark.
func (s *scope) writeLink(out util.BufWriter, node ast.Node, entering bool) outcome {
	to, local := localReference(node.(*ast.Link).Destination.Value(s.source))
	if !local {
		return declined
	}
	if !entering {
		printf(out, "</a>") // balance drops it if no link was opened
	} else if target := s.resolve(to); target.URL != "" {
		printf(out, `<a href="%s">`, s.href(to, target))
	}
	return wrapped
}

// writeImage handles ![text](file), which like ![[file]] can embed anything.
func (s *scope) writeImage(out util.BufWriter, node ast.Node, entering bool) outcome {
	if !entering {
		return wroteWhole
	}
	var shown strings.Builder
	for child := range node.Children() {
		shown.WriteString(s.plain(child) + " ")
	}
	destination := node.(*ast.Image).Destination.Value(s.source)
	if to, local := localReference(destination); local {
		to.Embed = true
		s.writeReference(out, wikilink{to, strings.TrimSpace(shown.String())})
	} else {
		s.writePicture(out, string(util.URLEscape([]byte(destination))), strings.TrimSpace(shown.String()))
	}
	return wroteWhole
}

func (s *scope) writeReference(out io.Writer, link wikilink) {
	target := s.resolve(link.Reference)
	media, _, _ := strings.Cut(target.MediaType, "/")
	switch {
	case target.URL == "" && link.Embed:
		printf(out, `<span class="%s">%s</span>`, unembeddedClass, link.label())
	case target.URL == "":
		printf(out, "%s", link.label())
	case link.Embed && media == "image":
		s.writePicture(out, target.URL, link.shown)
	case link.Embed && (media == "audio" || media == "video"):
		printf(out, `<%s controls preload="metadata" src="%s"></%[1]s>`, media, target.URL)
	case link.Embed && target.Draw != nil && s.drawings.write(out, target.Draw(link.Fragment)):
	case link.Embed && s.embed(out, link, target):
	case link.Embed:
		printf(out, `<a class="%s" href="%s">%s</a>`, unembeddedClass, s.href(link.Reference, target), link.label())
	default:
		printf(out, `<a href="%s">%s</a>`, s.href(link.Reference, target), link.label())
	}
}

// imageSize matches the end of "description|100x145".
var imageSize = regexp.MustCompile(`(?:^|\\?\|)\s*(\d{1,4})(?:x(\d{1,4}))?$`)

func (s *scope) writePicture(out io.Writer, url, shown string) {
	var width, height string
	if size := imageSize.FindStringSubmatch(shown); size != nil {
		shown, width, height = strings.TrimSuffix(shown, size[0]), size[1], size[2]
	}
	if isOutside := external.MatchString(url); isOutside && s.writeVideo(out, url, shown) {
		return
	} else if isOutside && s.LinksOutsidePictures {
		printf(out, `<a href="%s">%s</a>`, url, cmp.Or(shown, url))
		return
	}
	// The sanitiser drops a size that is empty.
	printf(out, `<img src="%s" alt="%s" width="%s" height="%s" loading="lazy">`, url, shown, width, height)
}

// embed writes a note, or the part of it that the link names, and reports whether it could.
func (s *scope) embed(out io.Writer, link wikilink, target Target) bool {
	if target.Source == nil || s.embeds >= MostEmbeds {
		return false
	}
	depth := 0
	for around := s; around != nil; around = around.outer {
		if depth++; depth > DeepestEmbed || around.URL == target.URL && around.fragment == link.Fragment {
			return false
		}
	}
	s.embeds++
	doc, err := s.budget.parse(obsidian, withFootnotesApart(target.Source.Text))
	if err != nil || link.Fragment != "" && (s.hidesFragment(target.Source.Text, link.Fragment) || !doc.keepOnly(link.Fragment)) {
		return false
	}
	doc.dropTitle(target.Title)
	printf(out, `<section class="embed"><a class="embed-title" href="%s">%s</a>`, s.href(link.Reference, target), cmp.Or(target.Title, link.label()))
	_ = (&scope{s.rendering, target.Source, doc, s, link.Fragment}).render(out) // it fails only if out does
	printf(out, "</section>")
	return true
}

// writeParagraph makes a div of a paragraph that may come to hold an embed's blocks, which p cannot.
func (s *scope) writeParagraph(out util.BufWriter, node ast.Node, entering bool) outcome {
	if _, inList := node.Parent().(*ast.ListItem); inList {
		return declined
	}
	for child := range node.Children() {
		if link, ok := valueOf[wikilink](child); ok && link.Embed {
			return enclose(out, entering, `<div class="paragraph">`, "</div>\n")
		}
	}
	return declined
}
