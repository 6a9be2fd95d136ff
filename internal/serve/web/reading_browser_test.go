//go:build browser

package web_test

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/apptest"
)

//go:embed testdata/syntax.md
var everySyntax string

func (s session) noteOfEverySyntax(t *testing.T) uuid.UUID {
	var dot bytes.Buffer
	require.NoError(t, png.Encode(&dot, image.NewGray(image.Rect(0, 0, 8, 8))))
	rest := s.assistant.Over(apptest.REST)
	rest.Upload(args{"name": "dot.png"}, &dot)
	rest.Upload(args{"name": "map.pdf"}, bytes.NewReader(apptest.PDF("A map")))
	rest.Note("notes_create", args{"title": "Trips", "body": "## Lisbon\nTrams and tiles."})
	return rest.Note("notes_create", args{"title": "Syntax", "body": everySyntax}).ID
}

const (
	isAllDrawn = `["math mfrac", ".diagram img", "td", ".callout", ".embed", ".pdf iframe", "a.video", "[data-mark='!']"].every((part) => document.querySelector(part))
		&& [...document.querySelectorAll("main img")].every((picture) => picture.naturalWidth > 0 || !picture.src)`
	markup = `\*\*|\[\[|\]\(|\\frac|-->|## |==|\| Day|\[ \]|\[!tip|\^\[`
)

func TestInABrowserNothingThatIsReadLooksLikeSourceCode(t *testing.T) {
	s := signedIn(t)
	note := s.noteOfEverySyntax(t)
	s.visit("/notes/", note)
	s.Until(`(document.querySelector("img[src*=files]").scrollIntoView(), true) && ` + isAllDrawn)
	s.Sees("$5 and $10", "All trips", "An inline note")
	assert.NotRegexp(t, markup, apptest.Evaluate[string](s.Tab, `document.querySelector("main").innerText`))
	s.CheckAccessible("every syntax")
	s.Press("Outline")
	s.Press("Blocks")
	s.Until(`location.hash === "#blocks"`)
	s.Press("All trips")
	s.Sees("Trams and tiles")
	assert.Empty(t, apptest.Evaluate[[]string](s.Tab, `performance.getEntriesByType("resource").map(({name}) => name).filter((name) => /math|diagram/.test(name))`))

	s.visit("/notes/", note, "/publish")
	s.Sees("visitors will see these blocks as code: mermaid")
	s.Open(s.assistant.Over(apptest.REST).Publish(note, nil).URL)
	s.Until(`document.querySelector("math mfrac") && !document.querySelector("script")`)
	s.CheckAccessible("a page with math")
}

func TestInABrowserMarkupShowsOnlyAtTheCursor(t *testing.T) {
	s := signedIn(t)
	note := s.noteOfEverySyntax(t)
	s.visit("/notes/", note, "/edit")
	s.Sees("# Plans", "the trips", "All trips", "is in the guide.")
	s.Until(`document.querySelector(".md-part sub") && document.querySelector("[data-leads='https://example.org/guide']")`)
	s.Press("Outline")
	s.Press("Blocks")
	s.Until(isAllDrawn)
	s.Sees("## Blocks")
	s.Lacks("# Plans")
	s.Until(`!document.querySelector(".md-waiting")`)
	assert.NotRegexp(t, markup, strings.Replace(apptest.Evaluate[string](s.Tab, `document.querySelector(".cm-content").innerText`), "## Blocks", "", 1))
	s.CheckAccessible("live preview")

	s.Type(kb.ArrowDown + kb.ArrowDown)
	s.Sees("| Day | Cost |")
	s.Until(`(scrollTo(0, 0), document.querySelector(".md-link[data-leads]"))`)
	s.Until(`(document.querySelector(".md-box input").click(), true)`)
	s.Until(`document.querySelector("[data-status=saved]")`)
	assert.Equal(t, strings.Replace(everySyntax, "[ ] Open", "[x] Open", 1), s.assistant.Note("notes_get", args{"id": note}).Body)
	s.Until(`(document.querySelector(".md-link[data-leads]").dispatchEvent(new MouseEvent("mousedown", {bubbles: true})), true)`)
	s.Until(`document.querySelector("h1").innerText === "Trips"`)
}

func TestInABrowserThePickerOffersTitlesHeadingsAndFiles(t *testing.T) {
	s := signedIn(t)
	s.noteOfEverySyntax(t)
	s.assistant.Note("notes_create", args{"title": "C# basics"})
	note := s.assistant.Note("notes_create", args{"title": "Index"}).ID
	s.visit("/notes/", note, "/edit")
	for _, pick := range [][2]string{{"C#", "C# basics"}, {"Trips#l", "Lisbon"}, {"m", "map.pdf"}} {
		s.Type("[[" + pick[0])
		s.Until(`document.querySelector("[role=option][aria-selected] .cm-completionLabel")?.innerText === %s && !document.querySelector(".cm-tooltip-autocomplete-disabled")`, pick[1])
		s.Until(`(document.querySelector("[role=option]").dispatchEvent(new MouseEvent("mousedown", {bubbles: true})), true)`)
		s.Type(" ")
	}
	s.Type("[[Sub/New]] ")
	s.Press("Read")
	s.Press("Sub/New")
	s.Press("Create it")
	s.Until(`document.querySelector(".crumbs").innerText.includes("Sub") && document.querySelector(".tree [aria-current]").innerText === "New"`)
	assert.Equal(t, "[C# basics](C%23%20basics) [[Trips#Lisbon]] [[map.pdf]] [[Sub/New]] ", s.assistant.Note("notes_get", args{"id": note}).Body)
}
