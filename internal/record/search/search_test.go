package search_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

func titles(client *apptest.Client, query string) (found []string) {
	for _, result := range apptest.Do[model.SearchResults](client, "search", args{"query": query}).Results {
		found = append(found, result.Title)
	}
	return found
}

func TestWordsMatchWhateverTheirForm(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	forms := map[string]string{
		"cafe": "Café", "école": "ÉCOLE", "ёлка": "Ёлка", "résumé": "re\u0301sume\u0301", "nai\u0308ve": "naïve",
		"strasse": "Straße", "lodz": "Łódź", "istanbul": "İstanbul", "οδος": "ΟΔΌΣ", "file": "ﬁle", "bakery": "bakeries",
		"会議": "明日東京で会議があります", "猫": "我的猫很好", "カメラ": "ｶﾒﾗを買う", "किताब": "यह किताब है",
	}
	for query, text := range forms {
		client.Note("notes_create", args{"title": "#" + fmt.Sprintf("%x", query), "body": text})
	}
	for query := range forms {
		assert.Equal(t, []string{fmt.Sprintf("#%x", query)}, titles(client, query), query)
	}
}

func TestAQueryIsPlainText(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.Note("notes_create", args{"title": "hit", "body": "follow-up in C++ at 100% on a_b"})
	client.Note("notes_create", args{"title": "miss", "body": "1000 axb"})
	for _, query := range []string{"follow-up AND (", "C++", "100%", "a_b"} {
		assert.Equal(t, []string{"hit"}, titles(client, query), query)
	}
	for _, query := range []string{"'", "%", `\`, "*"} {
		assert.Empty(t, titles(client, query), query)
	}
}

func TestTheBestMatchComesFirst(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.Note("notes_create", args{"title": "Compost", "body": "Turn the heap."})
	client.Note("notes_create", args{"title": "Diary", "body": "We made compost, then planted a few rows of garlic."})
	client.Note("notes_create", args{"title": "Garlic", "body": "Garlic, garlic and more garlic."})

	assert.Equal(t, []string{"Compost", "Diary"}, titles(client, "compost"), "a title counts for more")
	assert.Equal(t, "Diary", titles(client, "garlic compost")[0], "all the words beat one of them")
	assert.Equal(t, "Compost", titles(client, "when should I turn my compost?")[0])
}

func TestOnlyReadableFamiliesAreSearched(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	client.NewProject("kiwi project")
	client.Note("notes_create", args{"title": "kiwi note"})
	client.Task("tasks_create", args{"title": "kiwi task"})
	apptest.Do[model.Routine](client, "routines_create", args{"title": "kiwi routine"})

	person := client.SignIn()
	for _, result := range apptest.Do[model.SearchResults](client, "search", args{"query": "kiwi"}).Results {
		assert.Equal(t, "kiwi "+string(result.Type), result.Title)
		assert.Contains(t, person.Read(result.URL), result.Title)

		reader := client.User.Client(apptest.MCP, model.Scope("read:"+result.Type+"s"), model.ScopeWriteNotes)
		assert.Equal(t, []string{result.Title}, titles(reader, "kiwi"))
	}
	first := apptest.Do[model.SearchResults](client, "search", args{"query": "kiwi", "limit": 3})
	last := apptest.Do[model.SearchResults](client, "search", args{"query": "kiwi", "cursor": *first.NextCursor})
	require.Equal(t, []any{1, (*string)(nil)}, []any{last.Count, last.NextCursor})
	assert.NotContains(t, first.Results, last.Results[0])
}

func TestASnippetShowsTheMatch(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	padding := strings.Repeat("señor\n", 100)
	client.Note("notes_create", args{"title": "n", "body": padding + "the Bakeries close " + padding})
	snippet := apptest.Do[model.SearchResults](client, "search", args{"query": "bakery"}).Results[0].Snippet
	assert.Regexp(t, `^….{50,60}the Bakeries close .{100,140}…$`, snippet)

	client.Note("notes_create", args{"title": "Trees", "body": "---\nkind: pine\nplace: coast\n---\nA pine stays green."})
	for query, want := range map[string]string{"pine": "A pine stays green.", "trees": "A pine stays green.", "pine coast": "kind: pine · place: coast"} {
		assert.Equal(t, want, apptest.Do[model.SearchResults](client, "search", args{"query": query}).Results[0].Snippet, query)
	}
}
