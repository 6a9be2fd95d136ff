package markdown

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// shown is what finished HTML shows. All that is said of a page is read from this and not from its
// Markdown, so that nothing which HTML hides can reach its contents, tags, summary or files.
type shown struct {
	ids, addresses map[string]bool
	tags           []string
	// summary is the text of the first paragraph at the top that has words, and image the first picture's address.
	summary, image string
}

func readShown(page io.Reader) shown {
	found := shown{ids: map[string]bool{}, addresses: map[string]bool{}}
	var (
		paragraph            strings.Builder
		depth, skippedFrom   int
		inParagraph, isInTag bool
	)
	for tokens := html.NewTokenizer(page); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); token.Type {
		case html.TextToken:
			if isInTag {
				found.tags = append(found.tags, strings.TrimPrefix(token.Data, "#"))
			}
			if isInTag = false; inParagraph && skippedFrom == 0 {
				paragraph.WriteString(token.Data)
			}
		case html.EndTagToken:
			if depth--; depth < skippedFrom {
				skippedFrom = 0
			}
			if isInTag = false; depth == 0 && inParagraph {
				found.summary, inParagraph = strings.Join(strings.Fields(paragraph.String()), " "), false
			}
		default:
			class := found.addAttributes(token)
			if depth == 0 && found.summary == "" && (token.DataAtom == atom.P || class == "paragraph") {
				inParagraph = true
			}
			if !slices.Contains(void, token.DataAtom) {
				depth++
			}
			if skippedFrom == 0 && (class == "embed" || class == "footnote-ref" || class == unembeddedClass) {
				skippedFrom = depth
			}
			isInTag = class == "tag" && skippedFrom == 0
		}
	}
	return found
}

// unembeddedClass marks an embed that is shown as a link or as its name, which is no part of the prose.
const unembeddedClass = "unembedded"

// addAttributes returns the element's class.
func (s *shown) addAttributes(element html.Token) (class string) {
	for _, attribute := range element.Attr {
		switch attribute.Key {
		case "id":
			s.ids[attribute.Val] = true
		case "class":
			class = attribute.Val
		case "href", "src":
			address, _, _ := strings.Cut(attribute.Val, "#")
			if s.addresses[address] = true; element.DataAtom == atom.Img {
				s.image = cmp.Or(s.image, attribute.Val)
			}
		}
	}
	return class
}

// shortSummary cuts the summary at a word.
func (s shown) shortSummary() string {
	const longest = 200
	start := fmt.Sprintf("%.*s", longest, s.summary)
	if start == s.summary {
		return start
	}
	return start[:cmp.Or(max(0, strings.LastIndex(start, " ")), len(start))] + "…"
}

// Survey renders a text with no link resolved, and lists the links and embeds that it shows, in order.
func Survey(text string) (Page, []Reference, error) {
	var asked []Reference
	prefix := "/" + rand.Text() // which no link in the text's own HTML has
	survey := newRendering()
	survey.isSurvey = true
	page, found, err := survey.finish(Source{Text: text, Resolve: func(to Reference) Target {
		asked = append(asked, to)
		return Target{URL: prefix + strconv.Itoa(len(asked))}
	}}, "")
	var references []Reference
	for i, to := range asked {
		if found.addresses[prefix+strconv.Itoa(i+1)] {
			references = append(references, to)
		}
	}
	return page, references, err
}

// hidesFragment reports whether HTML around a heading or a block hides it. An embed of that part alone would lose that HTML.
func (r *rendering) hidesFragment(text, fragment string) bool {
	if !mayHide.MatchString(text) && !mayEnclose.MatchString(text) {
		return false
	}
	whole := &rendering{budget: r.budget, embeds: MostEmbeds, usedIDs: map[string]int{}}
	_, found, err := whole.finish(Source{Text: text, Resolve: func(Reference) Target { return Target{} }}, "")
	r.budget = whole.budget
	return err != nil || !found.ids[anchor(innermost(fragment))]
}
