package markdown

import (
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
)

// sanitiser has the last word on all HTML, the renderer's own as well as a note's.
var sanitiser = func() *bluemonday.Policy {
	oneOf := func(values string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + values + `)$`) }
	policy := bluemonday.NewPolicy()
	policy.AllowElements("p", "br", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "div", "span", "section", "blockquote", "pre", "code",
		"em", "strong", "b", "i", "u", "s", "del", "ins", "mark", "sub", "sup", "small", "kbd", "samp", "var", "abbr", "cite", "q",
		"ruby", "rt", "rp", "ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary",
		"table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td")

	policy.AllowURLSchemes("http", "https", "mailto", "tel")
	policy.AllowRelativeURLs(true)
	policy.AllowAttrs("href").OnElements("a")
	policy.AllowAttrs("src").OnElements("img", "audio", "video")
	policy.AllowAttrs("alt").OnElements("img")
	policy.AllowAttrs("title").OnElements("a", "abbr", "img")
	policy.AllowAttrs("loading").Matching(oneOf("lazy")).OnElements("img")
	policy.AllowAttrs("controls").OnElements("audio", "video")
	policy.AllowAttrs("preload").Matching(oneOf("metadata")).OnElements("audio", "video")
	policy.AllowAttrs("width", "height").Matching(bluemonday.Integer).OnElements("img", "video")

	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AllowAttrs("colspan", "rowspan").Matching(bluemonday.Integer).OnElements("td", "th")
	policy.AllowAttrs("align").Matching(oneOf("left|center|right")).OnElements("td", "th", "p", "div")
	policy.AllowAttrs("open").OnElements("details")
	policy.AllowAttrs("tabindex").Matching(oneOf("0")).OnElements("pre")
	// An input of any other type could pass for a field, so the stylesheet shows only checkboxes.
	policy.AllowAttrs("type").Matching(oneOf("checkbox")).OnElements("input")
	policy.AllowAttrs("disabled", "checked").OnElements("input")
	policy.AllowAttrs("aria-label").Matching(oneOf("Done|Cancelled|To do")).OnElements("input")

	policy.AllowAttrs("data-mark").Matching(oneOf(".")).OnElements("input")

	mathML := strings.Fields("math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup msubsup " +
		"munder mover munderover mmultiscripts mprescripts none mtable mtr mtd")
	measure := oneOf(`[\w#.%+ -]+`) // which cannot spell an address
	policy.AllowNoAttrs().OnElements(mathML...)
	policy.AllowAttrs(strings.Fields("display displaystyle scriptlevel mathvariant mathsize mathcolor mathbackground form fence separator stretchy symmetric " +
		"largeop movablelimits minsize maxsize lspace rspace accent accentunder linethickness width height depth voffset notation columnalign columnspan")...).Matching(measure).OnElements(mathML...)
	policy.AllowStyles(strings.Fields("display math-depth math-style color background-color font-weight font-style font-size text-align width height margin-left margin-right " +
		"padding padding-left padding-right padding-top padding-bottom border border-left border-right border-top border-bottom")...).Matching(measure).OnElements(mathML...)
	policy.AllowAttrs("class").Matching(oneOf(`(?: ?(?:(?:tml|chr|wbk|ff)-[\w-]+|mathcal|mathscr|menclose|upstrike|downstrike|sout))+`)).OnElements(append(mathML, "span")...)

	policy.AllowAttrs("id").Matching(regexp.MustCompile(`^[\pL\pN\pM:_-]+$`)).OnElements("h1", "h2", "h3", "h4", "h5", "h6", "span", "sup", "li")
	policy.AllowAttrs("role").Matching(oneOf("doc-noteref|doc-backlink|doc-endnotes")).OnElements("a", "div")
	policy.AllowAttrs("class").Matching(oneOf("paragraph|tag|embed|embed-title|unembedded|video|" +
		"callout (note|good|caution|bad|aside)|callout-title|footnotes|footnote-ref|footnote-backref|" +
		"comment|keyword|string|literal|name")).Globally()
	return policy
}()
