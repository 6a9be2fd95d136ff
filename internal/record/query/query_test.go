package query_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

func titles(client *apptest.Client, where string) (titles []string) {
	for _, note := range apptest.Do[model.NoteList](client, "notes_list", apptest.Args{"where": where, "sort": "file.name", "limit": 200}).Notes {
		titles = append(titles, note.Title)
	}
	return titles
}

// A filter inside if() gives the indexes no hint, so it is tried on every note.
func TestTheIndexesLoseNoNote(t *testing.T) {
	t.Parallel()
	values := []string{
		`7`, `"7"`, `-1.5`, `0`, `true`, `false`, ``, `done`, `Done`, `not done`, `2027-03-01`, `2027-03-01T23:30`, `"[[Books]]"`, `[[Books]]`,
		`"[[In/Books|shown]]"`, `"[[Library]]"`, `"[[Missing]]"`, `[7, done]`, `["[[Books]]", "[[Missing]]"]`, `{a: 1}`, `[]`, `"#t"`,
	}
	random, client := rand.New(rand.NewPCG(1, 2)), apptest.Owner(t, apptest.REST)
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	vault := apptest.Vault{"In/Books.md": "---\naliases: Library\na: \"[[Books]]\"\n---\n"}
	for i := range 3 * len(values) {
		vault[fmt.Sprint(pick("", "In/", "In/Deep/", "Out/"), i, ".md")] = fmt.Sprintf("---\na: %s\nB: %s\n---\n%s", values[i%len(values)], pick(values...), pick("", "#t/u", "[[Books]]"))
	}
	client.Import(vault, nil)
	condition := func() string {
		value := pick(`7`, `"7"`, `0`, `-2`, `true`, `false`, `"done"`, `"on"`, `"Books"`, `link("Books")`, `link("Missing")`, `date("2027-03-01")`, `"2027-03-01"`, `null`, `""`)
		name := pick("a", "b", "note.a")
		return pick(name, name+" "+pick("==", "==", "!=", ">", "<=")+" "+value, name+".contains("+value+")", "list("+name+").containsAny("+value+", 7)",
			pick(`file.hasTag("t")`, `file.inFolder("In")`, `file.inFolder("in/deep")`, `file.hasLink("Books")`))
	}
	found := 0
	for range 250 {
		where := condition() + pick("", "", " && "+condition(), " || "+condition())
		want := titles(client, "if("+where+", true, false)")
		assert.Equal(t, want, titles(client, where), where)
		found += len(want)
	}
	assert.Greater(t, found, 1000)
}

func TestAQuerySeesOnlyWhatItsReaderSees(t *testing.T) {
	t.Parallel()
	owner := apptest.Owner(t, apptest.REST)
	owner.Note("notes_create", apptest.Args{"title": "Secret", "body": "---\npin: 1\n---\n[[Open]]", "project_id": owner.NewProject("hidden")})
	owner.Note("notes_create", apptest.Args{"title": "Open", "body": "---\nsee: \"[[Secret]]\"\n---\n"})
	colleague := owner.User.Colleague(model.RoleOwner).Client(apptest.REST)
	for _, where := range []string{`pin == 1`, `see.asFile().properties.pin == 1`, `file("Secret")`, `file.name == "Open" && file.backlinks`} {
		assert.NotEmpty(t, titles(owner, where), where)
		assert.Empty(t, titles(colleague, where), where)
	}
}

func TestPropertiesFollowEachWrite(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	note := client.Note("notes_create", apptest.Args{"title": "n", "body": "---\nrating: 5\n---\n"}).ID
	edit := client.Change("notes_edit", apptest.Args{"id": note, "edits": []apptest.Args{{"op": "set_property", "key": "rating", "text": "8"}}})
	assert.Len(t, titles(client, "rating > 6"), 1)
	client.Undo(edit)
	assert.Empty(t, titles(client, "rating > 6"))
	client.Change("notes_delete", apptest.Args{"id": note})
	assert.Empty(t, titles(client, "rating"))
	assert.Contains(t, client.Refuses(model.ErrorCodeInvalidArgument, "where", "notes_list", apptest.Args{"where": "rating >> 6"}).Message, "character 9")
}
