//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

type editing struct {
	session
	t  *testing.T
	id uuid.UUID
}

// edit opens a note with the cursor at the end of its first line.
func edit(t *testing.T, body string) editing {
	s := signedIn(t)
	e := editing{s, t, s.assistant.Note("notes_create", args{"title": "Plan", "body": body}).ID}
	e.open()
	return e
}

func (e editing) open() {
	e.visit("/notes/", e.id, "/edit")
	e.Sees("Saved")
	e.Type(kb.End)
}

func (e editing) assist(edit args) {
	e.assistant.Note("notes_edit", args{"id": e.id, "edits": []args{edit}})
}

// holds waits until the stored note and the editor agree on a text.
func (e editing) holds(body string) {
	e.t.Helper()
	lines := strings.Split(strings.ReplaceAll(body, "\r", ""), "\n")
	e.Until(`document.querySelector("[data-status=saved]") && document.querySelector(".cm-content").cmTile.root.view.state.doc.toJSON().join() === %s.join()`, lines)
	assert.Equal(e.t, body, e.assistant.Note("notes_get", args{"id": e.id}).Body)
	assert.Zero(e.t, apptest.Evaluate[int](e.Tab, `localStorage.length`), "no draft is left")
}

func (e editing) setOffline(offline bool) { e.SetNetwork(apptest.Network{IsOffline: offline}) }

func TestInABrowserNeitherThePersonNorTheAssistantLosesText(t *testing.T) {
	e := edit(t, "beans\r\npeas\r\n")
	e.Type(" by the")
	e.assist(args{"op": "append", "text": "chard"})
	e.assist(args{"op": "replace", "old_text": "peas", "text": "sweet peas"})
	e.Type(" fence")
	e.Sees("sweet peas")
	e.Type("!")
	e.holds("beans by the fence!\r\nsweet peas\r\nchard\r\n")

	e.assist(args{"op": "prepend", "text": "# Beds"})
	e.holds("# Beds\r\nbeans by the fence!\r\nsweet peas\r\nchard\r\n")

	e.setOffline(true)
	e.Type(" mine")
	e.assistant.Note("notes_update", args{"id": e.id, "body": "Rewritten\n"})
	e.setOffline(false)
	e.Sees("Rewritten", "mine", "Saved")
	assert.Regexp(t, `(?s)Rewritten.*mine|mine.*Rewritten`, e.assistant.Note("notes_get", args{"id": e.id}).Body)
}

func TestInABrowserTypingOutlastsADroppedConnectionAndAClosedPage(t *testing.T) {
	e := edit(t, "one\ntwo\n")
	e.setOffline(true)
	e.Type(" offline")
	e.Sees("kept in this browser")
	e.Open("about:blank")
	e.setOffline(false)
	e.assist(args{"op": "append", "text": "three"})
	e.visit("/")
	e.Press("This browser holds typing in “Plan” that was not saved")
	e.Press("Merge it into the note")
	e.holds("one offline\ntwo\nthree\n")
}

func TestInABrowserASaveWhoseAnswerIsLostIsNotMadeTwice(t *testing.T) {
	e := edit(t, "one")
	apptest.Evaluate[bool](e.Tab, `{
		const real = fetch;
		window.fetch = async (address, options) => {
			const reply = await real(address, options);
			if (options.method !== "PATCH") return reply;
			window.fetch = real;
			throw new TypeError("lost");
		};
	}; true`)
	e.Type(" once")
	e.Sees("cannot be reached")
	e.assist(args{"op": "append", "text": "three"})
	e.Sees("three", "Saved")
	assert.Regexp(t, `^one once\n+three\n?$`, e.assistant.Note("notes_get", args{"id": e.id}).Body)
}

func TestInABrowserTwoEditsOfOneWordAreBothKept(t *testing.T) {
	e := edit(t, "pay 100")
	e.setOffline(true)
	e.Type("0")
	e.assist(args{"op": "replace", "old_text": "100", "text": "200"})
	e.setOffline(false)
	e.Sees("met yours in line 1", "1000", "200")
}

func TestInABrowserATitleThatIsRefusedDoesNotHoldTheTextBack(t *testing.T) {
	e := edit(t, "")
	e.Fill("Title", strings.Repeat("x", 501)+"\rtext")
	e.Until(`document.querySelector("[data-status=failed]")`)
	e.Fill("Title", "Short\r")
	e.holds("text")
	assert.Equal(t, "Short", e.assistant.Note("notes_get", args{"id": e.id}).Title)
}

func TestInABrowserTypingOutlastsAnExpiredLogin(t *testing.T) {
	e := edit(t, "one")
	apptest.Query[bool](t, `UPDATE tokens SET expires_at = now() WHERE purpose = 'login' AND user_id = (SELECT id FROM users WHERE email = $1) RETURNING true`, e.assistant.User.Email)
	e.Type(" late")
	e.Sees("Your login has ended")

	second := e.Another()
	second.Open(e.assistant.URL)
	second.Fill("Email", e.assistant.User.Email)
	second.Fill("Password", apptest.Password+"\r")
	second.Sees("Nothing is planned")
	e.holds("one late")
}

func TestInABrowserAnAppendNeverJoinsTheLineBeingTyped(t *testing.T) {
	e := edit(t, "This is")
	e.setOffline(true)
	e.Type(" the note")
	e.assist(args{"op": "append", "text": "## Summary"})
	e.setOffline(false)
	e.Sees("Summary")
	e.Type(", really")
	e.Sees("Saved")
	assert.Regexp(t, `^This is the note, really\n+## Summary\n?$`, e.assistant.Note("notes_get", args{"id": e.id}).Body)
}

func TestInABrowserNorOneThatIsAboutToBe(t *testing.T) {
	e := edit(t, "one")
	e.Type("\r")
	e.holds("one\n")
	e.assist(args{"op": "append", "text": "## Summary"})
	e.Sees("## Summary")
	e.Type("two")
	e.Sees("Saved")
	assert.Regexp(t, `^one\n+two\n+## Summary\n?$`, e.assistant.Note("notes_get", args{"id": e.id}).Body)
}

func TestInABrowserAWriteFromAnOldCopyKeepsWhatWasTyped(t *testing.T) {
	e := edit(t, "one\n\ntwo\n")
	e.Type(" and a sentence")
	e.holds("one and a sentence\n\ntwo\n") // which the assistant reads
	e.Type(", and another")
	e.Until(`document.querySelector("[data-status=saved]")`)
	e.assistant.Note("notes_update", args{"id": e.id, "body": "one and a sentence\n\nthree\n"})
	e.holds("one and a sentence, and another\n\nthree\n")
}

func TestInABrowserTabIndentsAnItemAndStaysInTheEditor(t *testing.T) {
	e := edit(t, "- one")
	e.Type("\r\tnested")
	e.holds("- one\n\t- nested")
	assert.Equal(t, 1, apptest.Do[model.NoteList](e.assistant, "notes_list", nil).Count)
}

func TestInABrowserAnUploadLandsWhereItWasPutAndIsWaitedFor(t *testing.T) {
	e := edit(t, "see")
	e.SetNetwork(slow)
	e.Type(" ")
	paste(e.Tab, "shot.png", 7)
	e.Type(" and ")
	paste(e.Tab, "shot.png", 9)
	e.Type(" too")
	assert.NotEqual(t, "Saved", apptest.Evaluate[string](e.Tab, `document.querySelector("[data-status]").innerText`))
	e.Press("Read")
	e.Until(`[...document.querySelectorAll("article img")].map((each) => each.naturalWidth).join() === "7,9"`)
	assert.Equal(t, "see ![[shot.png]] and ![[shot 1.png]] too", e.assistant.Note("notes_get", args{"id": e.id}).Body)
}

func TestInABrowserAnUploadThatFailsKeepsThePageOpen(t *testing.T) {
	e := edit(t, "see")
	apptest.Evaluate[bool](e.Tab, `{
		const real = fetch;
		window.fetch = (address, options) => options.method === "POST" ? new Promise((_, fail) => window.failUpload = fail) : real(address, options);
	}; true`)
	paste(e.Tab, "shot.png", 7)
	e.Press("Read")
	apptest.Evaluate[bool](e.Tab, `failUpload(new TypeError("lost")); true`)
	e.Sees("shot.png was not stored")
	e.Until(`location.pathname.endsWith("/edit")`)
}
