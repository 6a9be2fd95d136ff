//go:build browser

package web_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/serve/server"
)

// paste gives a square picture to whatever has the focus.
func paste(tab apptest.Tab, name string, width int) {
	apptest.Evaluate[bool](tab, fmt.Sprintf(`(async () => {
		const canvas = new OffscreenCanvas(%[2]d, %[2]d), clipboardData = new DataTransfer();
		canvas.getContext("2d");
		clipboardData.items.add(new File([await canvas.convertToBlob()], %[1]q, {type: "image/png"}));
		return document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	})()`, name, width))
}

func TestInABrowserANoteIsWrittenLinkedFoundAndTrashed(t *testing.T) {
	s := signedIn(t)
	folder := s.assistant.Note("notes_create", args{"title": "Outdoors"})
	s.assistant.Note("notes_create", args{"title": "Garden plan", "parent_id": folder.ID})
	s.Press("Notes")
	s.Press("New note")
	s.Until(`document.activeElement.value === "Untitled"`)
	s.Type("Seeds\r- [ ] beans #spring\rsee [[gard")
	s.Until(`document.querySelector(".cm-tooltip li .cm-completionLabel")?.innerText === "Garden plan" && !document.querySelector(".cm-tooltip-autocomplete-disabled")`)
	time.Sleep(100 * time.Millisecond) // CodeMirror ignores a key that comes right after its list
	s.Type("\r")
	paste(s.Tab, "image.png", 7)
	s.Sees("![[Pasted image")
	s.Press("Read")
	s.Until(`document.querySelector("article img")?.naturalWidth === 7`)
	s.Press("beans #spring")
	s.Until(`document.querySelector("article input[checked]")`)
	s.Press("History")
	s.Until(`document.querySelector(".diff ins")?.innerText.startsWith("- [x] beans")`)

	s.Press("Notes in Outdoors")
	s.Press("Garden plan")
	s.Sees("Linked from 1 note")
	s.Press("Tags")
	s.Press("#spring 1")
	s.Until(`document.title.startsWith("#spring")`)
	s.Type("/bean")
	s.Until(`document.querySelector("[data-query=bean]")`)
	s.Type("\r")
	s.Press("More")
	s.Fill("Move under", "outd")
	s.Until(`document.querySelector("[data-parents] input")`)
	s.Press("Outdoors")
	s.Press("Save")
	s.Until(`document.querySelector(".crumbs").innerText.includes("Outdoors")`)

	s.Press("More")
	s.Press("Move to the trash")
	s.Sees("Moved to the trash")
	s.Press("Trash")
	s.Press("Restore Seeds")
	s.Sees("The trash is empty")
	s.assistant.Change("notes_delete", args{"id": folder.ID})
	s.visit("/trash")
	s.Press("Empty the trash")
	s.Sees("The trash is empty", "Erased")
}

func TestInABrowserANoteIsPreviewedAndPublishedOnADomain(t *testing.T) {
	records := new(sync.Map)
	dns := apptest.ServeDNS(t, records)
	s := signedInTo(t, apptest.StartWith(t, server.Options{Resolver: &net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, dns)
	}}}))
	host, slug := s.assistant.Workspace+".example", s.assistant.Workspace
	s.Press("Published")
	s.Fill("Host name", host+"\r")
	s.Sees("TXT record")
	records.Store("_beryl."+host+".", apptest.Evaluate[string](s.Tab, `document.querySelector(".copyable pre").textContent`))
	s.Press("Verify")
	s.Sees("Verified")

	s.assistant.Note("notes_create", args{"title": "Diary", "body": "private"})
	note := s.assistant.Note("notes_create", args{"title": "Essay", "body": "Hello %%hidden%% ![[Diary]]"})
	s.visit("/notes/", note.ID, "/preview")
	assert.Equal(t, "Hello Diary", apptest.Evaluate[string](s.Tab, `document.querySelector("article").innerText.trim()`))
	s.visit("/notes/", note.ID, "/publish")
	s.Sees("Not published", "Diary", "is not published")
	s.Fill("Address, after /p/", slug)
	s.Fill("Domain", host)
	s.Fill("Password", "sesame")
	s.Press("Dates")
	s.Press("Publish anyway")
	s.Sees("Live", host)
	published := apptest.Do[model.PublicationState](s.assistant, "notes_publication_get", args{"id": note.ID}).Publication
	assert.Equal(t, []any{slug, true, false, true}, []any{published.Slug, published.PasswordProtected, published.Display.Dates, published.Display.Title})

	s.Press("Remove the password")
	s.Press("Save")
	s.Lacks("Remove the password")
	assert.Contains(t, s.assistant.Visitor().Read(published.URL), "Hello")
	s.Press("Published")
	s.Press("Essay " + slug)
	s.Press("Unpublish")
	s.Sees("Not published")
	assert.Equal(t, http.StatusNotFound, s.assistant.Visitor().Get(published.URL).Status)
}

func TestInABrowserThePublishFormDoesWhatItShows(t *testing.T) {
	s := signedIn(t)
	slug := s.assistant.Workspace
	page := s.assistant.NewPage(args{"title": "Essay", "body": "First"}, args{"slug": slug, "display": args{"indexable": true}})
	stored := func() []any {
		now := apptest.Do[model.PublicationState](s.assistant, "notes_publication_get", args{"id": page.ID}).Publication
		return []any{now.Slug, now.Display.Indexable, now.PasswordProtected, now.Outdated}
	}
	s.assistant.Note("notes_update", args{"id": page.ID, "body": "Second"})
	s.visit("/notes/", page.ID, "/publish")
	s.Fill("Password", "sesame")
	s.Press("Publish the changes")
	s.Lacks("Publish the changes")
	assert.Equal(t, []any{slug, true, true, false}, stored())

	s.Press("Unpublish")
	s.Sees("Not published", "Remove the password")
	s.Until(`document.querySelector("[name=slug]").value === %s && document.querySelector("[type=checkbox][name$=indexable]").checked`, slug)
	s.Press("In search engines and indexes")
	s.Press("Remove the password")
	s.Focus("Address, after /p/")
	s.Type("\r")
	s.Sees("Live")
	assert.Equal(t, []any{slug, false, false, false}, stored())
}

func TestInABrowserNoTickIsLost(t *testing.T) {
	s := signedIn(t)
	note := s.assistant.Note("notes_create", args{"title": "List", "body": "- [ ] a\n- [ ] b\n- [ ] b\n- [ ] c\n"})
	s.visit("/notes/", note.ID)
	s.Focus("a")
	s.assistant.Note("notes_edit", args{"id": note.ID, "edits": []args{{"op": "prepend", "text": "- [ ] new"}}})
	s.SetNetwork(slow)
	apptest.Evaluate[bool](s.Tab, `(async () => {
		for (const place of [0, 2, 3]) {
			document.querySelectorAll("article input")[place].click();
			await new Promise((done) => setTimeout(done, 200));
		}
		return true;
	})()`)
	s.Sees("new")
	assert.Equal(t, "- [ ] new\n- [x] a\n- [ ] b\n- [x] b\n- [x] c\n", s.assistant.Note("notes_get", args{"id": note.ID}).Body)
}

func TestInABrowserANotesHistoryActsOnThatNote(t *testing.T) {
	s := signedIn(t)
	s.assistant.Import(apptest.Vault{"Kept.md": "kept", "Plan.md": "first"}, nil)
	titles := func() (all []string) {
		for _, each := range apptest.Do[model.NoteList](s.assistant, "notes_list", nil).Notes {
			all = append(all, each.Title)
		}
		return all
	}
	plan := apptest.Do[model.SearchResults](s.assistant, "search", args{"query": "first"}).Results[0].ID
	s.assistant.Note("notes_update", args{"id": plan, "body": "second"})
	s.visit("/notes/", plan, "/history")
	s.Press("Restore this version")
	s.Until(`document.querySelector(".diff ins")?.innerText.trim() === "first"`)
	assert.Equal(t, "first", s.assistant.Note("notes_get", args{"id": plan}).Body)

	kept := apptest.Do[model.SearchResults](s.assistant, "search", args{"query": "kept"}).Results[0].ID
	s.visit("/notes/", kept, "/history")
	s.Press("Undo")
	s.Sees("also reached other items", "1 item would be put back")
	s.CheckAccessible("the review of an undo")
	assert.Len(t, titles(), 2)
	s.Press("Undo these changes")
	s.Sees("is in the trash")
	assert.Equal(t, []string{"Plan"}, titles())
}

func TestInABrowserABaseIsReadAndNotesAreSetUp(t *testing.T) {
	s := signedIn(t)
	s.visit("/notes/", withShelf(s.assistant).ID)
	s.Sees("2 results")
	s.Press("Covers")
	s.Until(`document.querySelectorAll(".cards li img").length === 3`)
	s.Press("Zadig")
	s.Press("More")
	s.Press("Make it the standing note")
	s.Sees("is pointed to it")
	s.Fill("Folder", "Journal")
	s.Press("Save")
	s.Sees("Saved")
	s.visit("/")
	s.Press("Start the daily note")
	s.Until(`document.querySelector(".crumbs")?.innerText.includes("Journal")`)
}
