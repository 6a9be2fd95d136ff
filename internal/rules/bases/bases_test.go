package bases_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/bases"
)

// noVault has no other file, so links are compared by name.
type noVault struct{}

func (noVault) Follow(string, *bases.File) *bases.File { return nil }
func (noVault) Backlinks(*bases.File) []*bases.File    { return nil }

func newQuery() *bases.Query {
	return &bases.Query{Vault: noVault{}, Now: time.Date(2027, time.March, 1, 9, 30, 0, 0, time.UTC), Deadline: time.Now().Add(time.Hour)}
}

var book = &bases.File{
	IsNote: true, Name: "Dune", Folders: []string{"Shelf", "Read"}, Tags: []string{"sf/classic"},
	Properties: []byte(`{"rating": 7, "price": "12.5", "read on": "2027-02-20", "author": ["[[People/Frank Herbert|Frank]]"], "status": "done", "empty": null}`),
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		`1 + 2 * (3 - 1) % 3`:                                "2",
		`rating > 6 && !(status != "done")`:                  "true",
		`missing > 6 || missing < 6`:                         "false",
		`Rating`:                                             "7",
		`if(price, (price * 2).toFixed(2) + " euro")`:        "25.00 euro",
		`if(empty, 1, 2)`:                                    "2",
		`note["read on"] > today() - "2w"`:                   "true",
		`(today() - note["read on"]).days`:                   "9",
		`(date("2027-01-31") + "1M").format("D MMM")`:        "28 Feb",
		`now().hour`:                                         "9",
		`author.contains(link("Frank Herbert"))`:             "true",
		`list(status).containsAny("done", "dropped")`:        "true",
		`[3, 1, 2].sort().map(value * index).join("-")`:      "0-2-6",
		`[1, 2, 3].filter(value > 1).reduce(acc + value, 0)`: "5",
		`"a b".title().replace(/ /g, "_")`:                   "A_B",
		`/^du/i.matches(file.name)`:                          "true",
		`file.path`:                                          "Shelf/Read/Dune.md",
		`file.inFolder("Shelf") && !file.inFolder("She")`:    "true",
		`file.hasTag("sf") && !file.hasTag("s")`:             "true",
		`file.hasProperty("empty") && empty.isEmpty()`:       "true",
	} {
		expr, err := bases.Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, bases.Text(newQuery().Evaluate(expr, book)), text)
	}
}

func TestWhatIsNotUnderstoodSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		`rating >`: "at its end", `rating = 6`: "character 8", `a.frobnicate()`: "frobnicate", `"open`: "character 1", strings.Repeat("(", 500): "character",
	} {
		_, err := bases.Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
	_, err := bases.ReadView("views:\n  - filters:\n      and:\n        - a ==\n", "")
	assert.ErrorContains(t, err, "line 4")
}

func TestAnExpressionIsBounded(t *testing.T) {
	for _, text := range []string{`"x".repeat(1000000).repeat(1000000)`, `"x".repeat(60).split("").reduce([acc, acc], 1).toString()`} {
		expr, err := bases.Parse(text)
		require.NoError(t, err)
		q := newQuery()
		assert.Nil(t, q.Evaluate(expr, book))
		assert.Error(t, q.Err, text)
	}
	slow, err := bases.Parse(`"x".repeat(100000).split("").map(value).length`)
	require.NoError(t, err)
	late := newQuery()
	late.Deadline = time.Time{}
	late.Evaluate(slow, book)
	assert.ErrorContains(t, late.Err, "too long")
}
