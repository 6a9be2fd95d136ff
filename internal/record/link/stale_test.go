package link_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
)

func (v vault) body(id uuid.UUID) string { return v.Note("notes_get", args{"id": id}).Body }

func TestARenameRewritesLinksInTheSameChange(t *testing.T) {
	v := newVault(t)
	plan := v.add("Garden>Plan", "---\naliases: Scheme\n---\n[[Plan#Top]]")
	const before = "---\r\nsee: \"[[Plan]]\" # kept\r\n---\r\n[[plan]] ![[ Plan.md#^b|shown]] [[Garden/Plan]] [[Scheme]] `[[Plan]]` [[Planet]]\r\n" +
		"> - [t](Garden/Plan.md#a%20b \"title\") [t](<./Garden/Plan.md>)\r\n\r\n| a |\r\n|-|\r\n| [[Plan\\|x]] |\r\n"
	source := v.add("Source", before)

	change := v.Change("notes_update", args{"id": plan, "title": "Beds (new)"})
	assert.Equal(t, "---\r\nsee: \"[[Beds (new)]]\" # kept\r\n---\r\n[[Beds (new)]] ![[ Beds (new).md#^b|shown]] [[Garden/Beds (new)]] [[Scheme]] `[[Plan]]` [[Planet]]\r\n"+
		"> - [t](Garden/Beds%20%28new%29.md#a%20b \"title\") [t](<./Garden/Beds%20%28new%29.md>)\r\n\r\n| a |\r\n|-|\r\n| [[Beds (new)\\|x]] |\r\n", v.body(source))
	renamed := v.Note("notes_get", args{"id": plan})
	assert.Equal(t, []any{2, "---\naliases: Scheme\n---\n[[Beds (new)#Top]]"}, []any{renamed.Version, renamed.Body})

	v.Undo(change)
	assert.Equal(t, before, v.body(source))
}

func TestAMoveRewritesThePathsThatItChanges(t *testing.T) {
	v := newVault(t)
	v.add("Home", "text")
	v.add("Work>Index", "text")
	archive := v.add("Archive", "text")
	v.add("Trips>Index", "text")
	lisbon := v.add("Trips>Lisbon", "[up](../Home.md) [[Index]] [[Home]]")
	v.Upload(args{"name": "map.png", "parent_id": lisbon}, strings.NewReader("x"))
	source := v.add("Source", "[[Lisbon]] [[/Trips/Lisbon]] [[Trips/Index]] ![[Trips/Lisbon/map.png]]")

	v.Change("notes_update", args{"id": v.ids["Trips"], "title": "Travel", "parent_id": archive})
	assert.Equal(t, "[[Lisbon]] [[/Archive/Travel/Lisbon]] [[Archive/Travel/Index]] ![[Archive/Travel/Lisbon/map.png]]", v.body(source))
	assert.Equal(t, "[up](../../Home.md) [[Index]] [[Home]]", v.body(lisbon))

	assert.Equal(t, new("Notes whose links were rewritten: 1."), v.Note("notes_update", args{"id": lisbon, "title": "Home"}).Notice)
	assert.Contains(t, v.body(source), "[[Archive/Travel/Home]] [[/Archive/Travel/Home]]", "the bare name is another note's")
}

func TestALinkThatIsNotRewrittenStillResolves(t *testing.T) {
	v := newVault(t)
	colleague := v.User.Colleague(model.RoleEditor).Client(apptest.MCP)
	theirs := colleague.NewProject("theirs")
	v.User.Join(theirs, model.RoleViewer)
	plan, odd := v.add("Plan", "text"), v.add("Odd", "text")
	private := v.Note("notes_create", args{"title": "Private", "project_id": v.NewProject("private")}).ID

	narrow, aside := v.NewProject("narrow"), v.add("Aside", "text")
	v.User.ClientWith(apptest.MCP, account.TokenRequest{Projects: []uuid.UUID{narrow}})

	for renamed, holder := range map[uuid.UUID]model.Note{
		plan:    colleague.Note("notes_create", args{"title": "read-only", "body": "[[Plan]]", "project_id": theirs}),
		private: v.Note("notes_create", args{"title": "has a reader who must not learn the name", "body": "[[Private]]"}),
		aside:   v.Note("notes_create", args{"title": "a narrowed token reads it", "body": "[[Aside]]", "project_id": narrow}),
		odd:     v.Note("notes_create", args{"title": "cannot spell it", "body": "[[Odd]]"}),
	} {
		v.Change("notes_update", args{"id": renamed, "title": map[bool]string{false: "New " + holder.Title, true: "a | b"}[renamed == odd]})
		assert.Equal(t, holder.Body, v.body(holder.ID), holder.Title)
		assert.Equal(t, renamed, target(t, v.Client, holder.ID), holder.Title)
	}
}

func TestARelativeLinkThatWaitsFollowsItsFolder(t *testing.T) {
	v := newVault(t)
	waiting, trashed := v.add("Old>Deep>Waiting", "[[./Later]]"), v.add("Old>Deep>Trashed", "[[./Later]]")
	deletion := v.Change("notes_delete", args{"id": trashed})
	v.Change("notes_update", args{"id": v.ids["Old"], "title": "New"})

	v.ids["New>Deep"] = v.ids["Old>Deep"]
	delete(v.ids, "Old")
	delete(v.ids, "Old>Deep")
	v.add("Old>Deep>Later", "at the folder's former path")
	later := v.add("New>Deep>Later", "text")
	v.Undo(deletion)
	assert.Equal(t, later, target(t, v.Client, waiting))
	assert.Equal(t, later, target(t, v.Client, trashed))
}

func TestARelativeLinkWrittenDuringARenameStartsFromTheNewPath(t *testing.T) {
	v := newVault(t)
	for n := range 10 {
		top := fmt.Sprint("Top ", n)
		waiting := v.add(top+">Deep>Waiting", "text")
		var both sync.WaitGroup
		both.Go(func() { v.Change("notes_update", args{"id": v.ids[top], "title": "Renamed " + top}) })
		both.Go(func() { v.Change("notes_update", args{"id": waiting, "body": "[[./Later]]"}) })
		both.Wait()
		assert.Equal(t, v.add(top+">Deep>Later", "text"), target(t, v.Client, waiting))
	}
}

func TestARelativeLinkThatAMoveResolvesKeepsItsTarget(t *testing.T) {
	v := newVault(t)
	found, elsewhere, holder := v.add("First>Found", "text"), v.add("Second", "text"), v.add("Moving>Holder", "[[../Found]]")
	for _, parent := range []uuid.UUID{v.ids["First"], elsewhere} {
		v.Change("notes_update", args{"id": v.ids["Moving"], "parent_id": parent})
		assert.Equal(t, found, target(t, v.Client, holder))
	}
	assert.Equal(t, "[[../../First/Found]]", v.body(holder))
}

func TestARestoredNoteFollowsARenameThatItMissed(t *testing.T) {
	v := newVault(t)
	renamed, holder := v.add("A", "text"), v.add("Holder", "[[A]]")
	deletion := v.Change("notes_delete", args{"id": holder})
	v.Change("notes_update", args{"id": renamed, "title": "B"})
	v.Undo(deletion)
	assert.Equal(t, []any{"[[B]]", renamed}, []any{v.body(holder), target(t, v.Client, holder)})
}

func TestALinkWrittenAfterARenameFollowsItsUndo(t *testing.T) {
	v := newVault(t)
	renamed := v.add("A", "text")
	rename := v.Change("notes_update", args{"id": renamed, "title": "B"})
	holder := v.add("Holder", "[[B]]")
	v.Undo(rename)
	assert.Equal(t, []any{"[[A]]", renamed}, []any{v.body(holder), target(t, v.Client, holder)})
}

func TestAnUndoRewritesALinkThatWasWrittenBeforeItsTarget(t *testing.T) {
	v := newVault(t)
	folder := v.add("Trips", "")
	renamed := v.Change("notes_update", args{"id": folder, "title": "Travel"})
	source := v.add("Home", "[[Travel/Porto]]")
	porto := v.Note("notes_create", args{"title": "Porto", "parent_id": folder}).ID
	v.Undo(renamed)
	assert.Equal(t, []any{porto, "[[Trips/Porto]]"}, []any{target(t, v.Client, source), v.Note("notes_get", args{"id": source}).Body})
}

func TestARelativeLinkFindsItsTargetBackFromTheTrash(t *testing.T) {
	v := newVault(t)
	porto, source := v.add("Trips>Porto", "Wine"), v.add("Trips>Plan", "[x](./Porto.md)")
	deleted := v.Change("notes_delete", args{"id": porto})
	v.Note("notes_update", args{"id": source, "clear": []string{"parent_id"}})
	v.Undo(deleted)
	assert.Equal(t, []any{porto, "[x](./Trips/Porto.md)"}, []any{target(t, v.Client, source), v.Note("notes_get", args{"id": source}).Body})
}
