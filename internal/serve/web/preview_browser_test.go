//go:build browser

package web_test

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestInABrowserAClickInWhatIsDrawnTypesThere(t *testing.T) {
	e := edit(t, "---\nstatus: draft\n---\ntop\n\n| a | b |\n|-|-|\n| x | x |\n\n$$\ny\n$$\n")
	for _, part := range []string{".properties dd", "td", "math"} {
		e.Click(part)
		e.Type(map[bool]string{true: kb.End}[part != "td"] + "!")
		e.Type(kb.End, chromedp.ModifierCtrl)
		e.Until(`!document.querySelector(".md-waiting")`)
	}
	e.Until(`/^---\nstatus: draft!\n---\ntop\n\n\| a \| b \|\n\|-\|-\|\n\| x \| (x!|!x) \|\n\n\$\$\ny!\n\$\$\n$/.test(document.querySelector(".cm-content").cmTile.root.view.state.doc)`)
}

func TestInABrowserEnterContinuesAndEndsMarkup(t *testing.T) {
	e := edit(t, "---\na: b\n---")
	e.Type("- [/] half\rnext\r\r\r> quote\r\rtext")
	e.holds("---\na: b\n---\n- [/] half\n- [ ] next\n\n> quote\n\ntext")
}

func TestInABrowserAPickedLinkKeepsItsLabelAndAnEmbedFollowsItsNote(t *testing.T) {
	e := edit(t, "| [[Gaxx|my plot]] |\n\n![[Garden]]\n")
	e.assistant.Note("notes_create", args{"title": "Garden", "body": "Beans grow."})
	e.Sees("Beans grow.")
	e.Type(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + "r")
	e.Until(`document.querySelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")`)
	time.Sleep(100 * time.Millisecond) // CodeMirror ignores a key that comes right after its list
	e.Type("\r")
	e.holds("| [[Garden\\|my plot]] |\n\n![[Garden]]\n")
}
