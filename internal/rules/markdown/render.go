package markdown

import (
	"bytes"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// Source is a text to render.
type Source struct {
	// Text comes from WithoutPrivate.
	Text string
	// URL is the text's own address.
	URL string
	// Resolve says where a link or embed leads.
	Resolve func(Reference) Target
	// LinksOutsidePictures shows a picture on another site as a link, for a page that may not load it.
	LinksOutsidePictures bool
	// TagURL says where a tag leads. It is nil where tags lead nowhere.
	TagURL func(name string) string
	// DrawBlock returns trusted HTML for a block of code that is a query, or "". It is nil where no query may run, and the block then shows as code.
	DrawBlock func(language, source string) template.HTML
}

// Target is what a reference leads to. The zero value is nothing, and is shown as plain text.
type Target struct {
	URL, Title string
	// MediaType is set for a file.
	MediaType string
	// Source is set for a note that may be embedded.
	Source *Source
	// Draw is set for a file that is embedded as trusted HTML. It may return "".
	Draw func(fragment string) template.HTML
}

// Page is a rendered text.
type Page struct {
	// HTML is sanitised.
	HTML     template.HTML
	Headings []Heading
	Tags     []string
	// Summary is the opening prose, as plain text.
	Summary string
	// Image is the address of the first picture, if any.
	Image string
	// HasMath is true if it needs tex.Stylesheet.
	HasMath bool
	// Undrawn are the languages of its diagrams and queries that are shown as code.
	Undrawn []string
}

// Render turns a text into HTML, or refuses one that is past the limits for a page. An embed that
// would take the page past them becomes a link. A first heading that repeats the title is left out.
func Render(source Source, title string) (Page, error) {
	page, _, err := newRendering().finish(source, title)
	return page, err
}

func newRendering() *rendering {
	const timeForSlowWork = time.Second
	return &rendering{budget: fullBudget(), slowWorkUntil: time.Now().Add(timeForSlowWork), usedIDs: map[string]int{}}
}

func (r *rendering) finish(source Source, title string) (Page, shown, error) {
	doc, err := r.budget.parse(obsidian, withFootnotesApart(source.Text))
	if err != nil {
		return Page{}, shown{}, err
	}
	doc.dropTitle(title)
	var out bytes.Buffer
	if err := (&scope{rendering: r, Source: &source, document: doc}).render(&out); err != nil {
		return Page{}, shown{}, err
	}
	sanitised := withoutUnusedFootnotes(sanitiser.SanitizeReader(balance(&out)).String())
	found := readShown(strings.NewReader(sanitised))
	return Page{
		HTML: r.drawings.putInto(sanitised), Tags: found.tags, Summary: found.shortSummary(), Image: found.image, HasMath: r.mathBytes > 0, Undrawn: r.undrawn,
		Headings: slices.DeleteFunc(r.headings, func(heading Heading) bool { return !found.ids[heading.ID] }),
	}, found, nil
}

// rendering is what a page and its embeds share.
type rendering struct {
	headings                        []Heading
	budget                          budget
	embeds, addressBytes, mathBytes int
	// slowWorkUntil is when highlighting and typesetting stop.
	slowWorkUntil time.Time
	usedIDs       map[string]int
	drawings      drawings
	undrawn       []string
	// isSurvey is true if nobody will see the HTML.
	isSurvey bool
}

// scope is the rendering of one text: the page's own, or an embed in outer.
type scope struct {
	*rendering
	*Source
	document
	outer    *scope
	fragment string
}

var scopeKey = renderer.NewContextKey()

const idPrefixAttribute = "id-prefix"

func (s *scope) render(out io.Writer) error {
	if s.outer != nil { // or an embed's footnotes would take the ids of the page's
		s.root.SetAttribute(idPrefixAttribute, text.NewMultiLineValueFromString(fmt.Sprintf("embed%d-", s.embeds), text.IdentityDecoder))
	}
	s.liftCalloutTitles()
	state := renderer.NewContext()
	state.Set(scopeKey, s)
	return toHTML.Render(out, s.source, s.root, renderer.WithContext(state))
}

var toHTML html.Renderer

// toHTML is set here because its functions render embeds with it.
func init() {
	toHTML = html.New(
		html.WithUnsafe(),    // which URLs are safe is for the sanitiser to say
		html.WithHardWraps(), // as in Obsidian
		html.WithExtensions(
			extension.NewStrikethroughHTMLRenderer(),
			extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.NewFootnoteHTMLRenderer(extension.WithIDPrefixFunction(func(node ast.Node) []byte {
				prefix, _ := node.OwnerDocument().Attribute(idPrefixAttribute)
				return prefix.Bytes(nil)
			})),
		),
		html.WithNodeRenderer(kindInline, instead((*scope).writeInline)(nil)),
		html.WithNodeRendererDecorators(map[ast.NodeKind]html.NodeRendererDecorator{
			ast.KindRawHTML:    instead((*scope).writeHTML),
			ast.KindHTMLBlock:  instead((*scope).writeHTML),
			ast.KindLink:       instead((*scope).writeLink),
			ast.KindImage:      instead((*scope).writeImage),
			ast.KindHeading:    instead((*scope).writeHeading),
			ast.KindParagraph:  instead((*scope).writeParagraph),
			ast.KindBlockquote: instead((*scope).writeCallout),
			ast.KindCodeBlock:  instead((*scope).writeCode),
		}),
	)
}

// outcome is what a write function did with a node.
type outcome int

const (
	declined   outcome = iota // CommonMark's rendering is wanted
	wrapped                   // its tags are written; its children are to be rendered
	wroteWhole                // its children are not wanted
)

func instead(write func(s *scope, out util.BufWriter, node ast.Node, entering bool) outcome) html.NodeRendererDecorator {
	return func(commonMark html.NodeRenderer) html.NodeRenderer {
		return html.NodeRendererFunc(func(out io.Writer, source []byte, node ast.Node, entering bool, state renderer.Context) (ast.WalkStatus, error) {
			switch write(state.Get(scopeKey).(*scope), out.(util.BufWriter), node, entering) {
			case declined:
				return commonMark.Render(out, source, node, entering, state)
			case wroteWhole:
				return ast.WalkSkipChildren, nil
			case wrapped:
			}
			return ast.WalkContinue, nil
		})
	}
}

// printf writes HTML. Every argument is escaped, so users' text stays text.
func printf(out io.Writer, format string, args ...string) {
	escaped := make([]any, len(args))
	for i, arg := range args {
		escaped[i] = template.HTMLEscapeString(arg)
	}
	fmt.Fprintf(out, format, escaped...)
}

// enclose writes an element's start or its end. The arguments are for the start.
func enclose(out io.Writer, entering bool, start, end string, args ...string) outcome {
	if entering {
		printf(out, start, args...)
	} else {
		printf(out, end)
	}
	return wrapped
}

func (s *scope) writeInline(out util.BufWriter, node ast.Node, entering bool) outcome {
	switch value := node.(*inline).value.(type) {
	case highlight:
		return enclose(out, entering, "<mark>", "</mark>")
	case calloutTitle:
		return value.write(out, node, entering)
	}
	if !entering {
		return wroteWhole
	}
	switch value := node.(*inline).value.(type) {
	case wikilink:
		s.writeReference(out, value)
	case hashtag:
		if s.TagURL == nil {
			printf(out, `<span class="tag">#%s</span>`, string(value))
		} else {
			printf(out, `<a class="tag" href="%s">#%s</a>`, s.TagURL(string(value)), string(value))
		}
	case blockID:
		if s.outer == nil {
			printf(out, `<span id="%s"></span>`, anchor("^"+string(value)))
		}
	case checkbox:
		value.write(out)
	case math:
		if !s.writeMath(out, string(value)) {
			printf(out, `<code>%s</code>`, string(value))
		}
	}
	return wroteWhole
}
