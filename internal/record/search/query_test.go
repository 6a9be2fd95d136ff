package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/record/search"
)

// shelf makes a note for each title and body.
func shelf(t *testing.T, notes ...string) *apptest.Client {
	t.Parallel()
	client := apptest.Owner(t, apptest.MCP)
	for pair := range slices.Chunk(notes, 2) {
		client.Note("notes_create", args{"title": pair[0], "body": pair[1]})
	}
	return client
}

func listed(client *apptest.Client, filter args) (found []string) {
	for _, note := range apptest.Do[model.NoteList](client, "notes_list", filter).Notes {
		found = append(found, note.Title)
	}
	return found
}

// finds checks that search and notes_list agree on which notes match each query.
func finds(t *testing.T, client *apptest.Client, want map[string]string) {
	t.Helper()
	for query, notes := range want {
		assert.ElementsMatch(t, strings.Fields(notes), titles(client, query), "search for %s", query)
		assert.ElementsMatch(t, strings.Fields(notes), listed(client, args{"query": query}), "notes_list for %s", query)
	}
}

func TestHalfAWordOrATypoFindsIt(t *testing.T) {
	client := shelf(t, "1", "kubernetes", "2", "running generation", "3", "библиотека", "4", "cooking in 2026 for 1000", "5", "form", "6", "from foam")
	finds(t, client, map[string]string{
		"kuber": "1", "ku": "1", "kuberntes": "1", "kubernetez": "1", "kuebrnetes": "1", "xkubernetes": "1", "kubrntes": "",
		"runni": "2", "runnign": "2", "generati": "2", "библио": "3", "библеотека": "3",
		"form": "5", `"kuberntes"`: "", `"kuber"`: "", "2027": "", "100%": "", "C++": "",
	})
	assert.Contains(t, *apptest.Do[model.SearchResults](client, "search", args{"query": "kuberntes"}).Corrected, `"kuberntes", so "kubernetes"`)
	assert.Contains(t, *apptest.Do[model.NoteList](client, "notes_list", args{"query": "kuberntes"}).Corrected, `"kuberntes"`)
	assert.Nil(t, apptest.Do[model.SearchResults](client, "search", args{"query": "kubernetes"}).Corrected)
}

func TestTheLastWordMayBeUnfinished(t *testing.T) {
	client := shelf(t, "whole", "a cat among many other words", "longer", "catalogue catalogue")
	assert.Equal(t, []string{"whole", "longer"}, titles(client, "cat"))
	assert.Equal(t, []string{"whole"}, listed(client, args{"query": "cat"}))
}

func TestPhrasesAndExclusions(t *testing.T) {
	long := strings.Repeat("filler ", 10_000)
	client := shelf(t, "1", "The garden\nplan, at last", "2", "plan the garden", "3", "garden plans and a follow-up", "4", long+"garden plan", "5", "to be or not to be", "6", "not to be, or up to follow")
	finds(t, client, map[string]string{
		`"garden plan"`: "1 4", `“Garden Plan”`: "1 4", `"plan the garden"`: "2", `"plan a garden"`: "", `"plans"`: "3", `"to be or not to be"`: "5",
		`garden -filler`: "1 2 3", `garden -"garden plan"`: "2 3", `garden -plan`: "", `follow -follow-up`: "6",
		`garden "plan`: "1 2 3 4", `garden - plan`: "1 2 3 4", `garden "" -""`: "1 2 3 4",
	})
	assert.ElementsMatch(t, []string{"2", "3", "5", "6"}, listed(client, args{"query": `-"garden plan"`}))
	assert.Contains(t, apptest.Do[model.SearchResults](client, "search", args{"query": `"garden plan" -last`}).Results[0].Snippet, "filler garden plan")
}

func TestSignsThatAreNoOperators(t *testing.T) {
	client := shelf(t, "1", "run `rm -rf` with care", "2", "rm the rf module", "3", `a 15" pipe and then a 30" valve`, "4", "[[C++]] and “C#”", "5", "C++の本", "🎉", "")
	finds(t, client, map[string]string{"rm -rf": "1", `rm -"rf"`: "", `15" pipe 30" valve`: "3", "C++": "4 5", "C#": "4"})
	assert.Equal(t, []string{"🎉"}, titles(client, "🎉"))
}

func TestWhatCannotBeSeenChangesNothing(t *testing.T) {
	client := shelf(t, "1", "ｶﾞｲﾄﾞﾌﾞｯｸ", "2", "葛\U000E0100城市", "3", "Donau\u00addampfer", "4", "มี\u200bประชุม", "5", "東京の会議", "6", "大阪の会議")
	finds(t, client, map[string]string{"ガイド": "1", "葛城": "2", "donaudampfer": "3", "มีประชุม": "4", "会議\u3000-東京": "6", "-東京\u00a0会議": "6"})
}

func TestCommonWordsStillFind(t *testing.T) {
	far := "The plan for the garden is vague. " + strings.Repeat("Much else. ", 80) + "Here is the garden plan at last."
	client := shelf(t, "1", "to be or not to be", "2", "overview", "3", far)
	assert.Equal(t, []string{"1"}, titles(client, `"to be or not to be" hamlet`))
	assert.Equal(t, []string{"2"}, titles(client, "over"))
	for _, query := range []string{`"garden plan"`, "garden plan"} {
		assert.Contains(t, apptest.Do[model.SearchResults](client, "search", args{"query": query}).Results[0].Snippet, "garden plan")
	}
}

func TestAnyRunOfAnUnspacedScriptIsFound(t *testing.T) {
	texts := []string{"明日東京で会議があります", "我们在北京开会讨论预算", "พรุ่งนี้มีประชุมที่กรุงเทพ", "내일 학교에서 회의를 합니다"}
	client := shelf(t, "0", texts[0], "1", texts[1], "2", texts[2], "3", texts[3])
	for i, text := range texts {
		characters := []rune(text)
		for start := range len(characters) - 1 {
			for _, length := range []int{2, 5} {
				if run := characters[start:min(len(characters), start+length)]; unicode.IsLetter(run[0]) {
					require.Contains(t, listed(client, args{"query": string(run)}), fmt.Sprint(i), string(run))
					require.Contains(t, titles(client, `"`+string(run)+`"`), fmt.Sprint(i), string(run))
				}
			}
		}
	}
	assert.Equal(t, []string{"3"}, titles(client, "학교에서는 회의가"), "other particles")
	assert.Empty(t, titles(client, `"東京会議"`))
}

func TestTheTitleThenThePassageThenAllTheWordsComeFirst(t *testing.T) {
	padding := strings.Repeat("other words ", 200)
	client := shelf(t,
		"Paint the shed red", padding,
		"passage", padding+"we paint the shed red",
		"in order", "paint a shed red, paint a shed red",
		"all", "red shed, "+padding+"paint",
		"paint shed", "paint paint shed shed",
		"alias", "---\naliases: [Rust treatment]\n---\n"+padding,
		"treatment of rust", "rust treatment rust treatment",
	)
	assert.Equal(t, []string{"Paint the shed red", "passage", "in order", "all", "paint shed"}, titles(client, "paint the shed red"))
	assert.Equal(t, "alias", titles(client, "rust treatment")[0])
}

func TestSearchFilters(t *testing.T) {
	apptest.Both(t, func(t *testing.T, via apptest.Transport) {
		client := apptest.Owner(t, via)
		project := client.NewProject("kiwi project")
		client.Note("notes_create", args{"title": "kiwi note", "body": "#fruit/green"})
		client.Task("tasks_create", args{"title": "kiwi task", "project_id": project, "tags": []string{"Fruit"}})
		for want, filter := range map[string]args{
			"task": {"type": "task"}, "project task": {"project_id": project}, "note task": {"tag": "fruit"}, "": {"tag": "fruit/green", "type": "task"},
		} {
			var found []string
			filter["query"] = "kiwi"
			for _, result := range apptest.Do[model.SearchResults](client, "search", filter).Results {
				found = append(found, string(result.Type))

				fetched := apptest.Do[model.Fetched](client, "fetch", args{"id": result.ID})
				assert.Equal(t, []any{result.Title, result.URL, result.Snippet}, []any{fetched.Title, fetched.URL, fetched.Text})
				client.User.Client(via, model.ScopeReadRoutines).Refuses(model.ErrorCodeNotFound, "id", "fetch", args{"id": result.ID})
			}
			assert.ElementsMatch(t, strings.Fields(want), found)
		}
	})
}

func TestHiddenRecordsDoNotSwaySpellingOrRank(t *testing.T) {
	client := shelf(t, "open", "a planet", "first", "apple", "second", "pear")
	colleague := client.User.Colleague(model.RoleOwner).Client(apptest.MCP)
	answers := func() (all []string) {
		for _, query := range []string{"planes", "kuber", "kuberntes", "apple pear"} {
			all = append(all, strings.Split(string(colleague.Call("search", args{"query": query}).Body), "timestamp")[0])
		}
		return all
	}
	before := answers()
	client.Note("notes_create", args{"title": "hidden", "body": "planes kubernetes pear", "project_id": client.NewProject("private")})
	assert.Equal(t, before, answers())
	require.NoError(t, search.Pack(t.Context(), apptest.Database()))
	assert.Equal(t, before, answers())
}

func TestCompoundsAndOtherLanguagesForms(t *testing.T) {
	client := shelf(t, "1", "Die Videokamera", "2", "إلى المستشفى", "3", "Новая квартира", "4", "Оплатить квартиру", "5", "Comprar luces", "6", "مـــدرسة",
		"7", "项目需要一份预算", "8", "wisely Demo over ads", "9", "government address")
	finds(t, client, map[string]string{
		"kamera": "1", "مستشفى": "2", "квартира": "3 4", "новой": "3", "luz": "5", "مدرسة": "6", "مدرسه": "6", "项目预算": "7", "wife": "", "memo": "",
		"goverment": "9", "adress": "9", //nolint:misspell // on purpose
	})
}
