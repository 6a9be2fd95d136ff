package web_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

const shelf = `
filters: categories.contains(this)
formulas: {double: rating * 2}
properties: {formula.double: {displayName: Twice}}
views:
  - {type: table, name: Best, filters: rating > 6, order: [file.name, formula.double], sort: [{property: rating, direction: DESC}], summaries: {formula.double: Sum}}
  - {type: cards, name: Covers, image: note.cover}
`

func withShelf(client *apptest.Client) model.Note {
	book := func(rating int) string {
		return fmt.Sprintf("---\ncategories: [\"[[Books]]\"]\nrating: %d\ncover: \"[[cover.png]]\"\n---\n", rating)
	}
	client.Import(apptest.Vault{"Shelf.base": shelf, "cover.png": "x", "Dune.md": book(7), "Emma.md": book(9), "Zadig.md": book(2)}, nil)
	return client.Note("notes_create", args{"title": "Books", "body": "![[Shelf.base]]\n\n```base\nfilters: rating >\n```\n"})
}

func TestABaseIsDrawnForItsReaderAndNeverForVisitors(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	books, person := withShelf(client), client.SignIn()
	page := person.Read(client.URL + "/notes/" + books.ID.String())
	assert.Regexp(t, `(?s)<table.*Twice.*Sum: 32.*Emma.*18.*Dune.*14.*</table>`, page)
	assert.NotRegexp(t, `(?s)<table.*Zadig`, page)
	assert.Contains(t, page, "the filter on line 1 is not understood at its end")

	assert.NotContains(t, person.Read(client.URL+"/notes/"+books.ID.String()+"/preview"), "Emma")
	assert.NotContains(t, client.Visitor().Read(client.Publish(books.ID, nil).URL), "Emma")
}
