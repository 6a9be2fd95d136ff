package todoist_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/optional"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type args = apptest.Args

var garage = [][]string{
	{"TYPE", "CONTENT", "DESCRIPTION", "PRIORITY", "INDENT", "AUTHOR", "DATE", "DATE_LANG", "TIMEZONE", "DURATION", "DURATION_UNIT", "DEADLINE"},
	{"meta", "view_style=board", "", "", "", "", "", "", "", "", "", ""},
	{"note", "About the garage", "", "", "", "", "", "", "", "", "", ""},
	{"task", "Sell the bike @errand @money", "Oil it; say \"as new\",\nthen list it", "1", "1", "A (1)", "2031-05-02", "en", "Europe/Lisbon", "", "None", "2031-05-20"},
	{"note", "Photos are ready", "", "", "", "", "", "", "", "", "", ""},
	{"task", "Mail shop@localhost", "", "4", "2", "", "", "en", "", "", "None", ""},
	{"section", "Tool wall", "", "", "", "", "", "", "", "", "", ""},
	{"task", "Sweep the façade", "", "3", "1", "", "every tuesday at 07:15", "en", "Asia/Tokyo", "20", "minute", ""},
	{"task", "Sort screws", "", "2", "1", "", "bei Vollmond", "de", "Europe/Lisbon", "1", "day", ""},
}

func spell(rows [][]string, separator rune) string {
	var text strings.Builder
	out := csv.NewWriter(&text)
	out.Comma = separator
	if err := out.WriteAll(rows); err != nil {
		panic(err)
	}
	return text.String()
}

func send(t *testing.T, client *apptest.Client, table string) model.ImportReport {
	return apptest.Decode[model.ImportReport](t, client.Post("import_todoist", args{"name": "Garage.csv", "exported_on": "2031-01-01"}, []byte(table)))
}

func describe(tasks []model.Task) (lines []string) {
	for _, task := range tasks {
		lines = append(lines, fmt.Sprintf("%s|%d|%v|%s|%s|%s|%d|%q|%v", task.Title, task.Priority, task.Tags, optional.Or("", task.ScheduledAt),
			optional.Or("", task.DueOn), optional.Or("", task.RepeatRule), optional.Or(0, task.DurationMinutes), task.Notes, describe(task.Subtasks)))
	}
	slices.Sort(lines)
	return lines
}

func all(client *apptest.Client) []model.Task {
	return apptest.Do[model.TaskList](client, "tasks_list", nil).Tasks
}

func TestATableGivesTheSameHoweverItWasSaved(t *testing.T) {
	plain, reversed := spell(garage, ','), make([][]string, len(garage))
	for i, row := range garage {
		reversed[i] = slices.Clone(row)
		slices.Reverse(reversed[i])
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(spell(garage, '\t'))
	require.NoError(t, err)
	for name, table := range map[string]string{
		"plain": plain, "byte-order mark": "\ufeff" + plain, "semicolons": spell(garage, ';'), "UTF-16": wide, "reordered": spell(reversed, ','),
		"title row": "sep=;\nMy \"tasks\", by type\n\n" + spell(garage, ';'), "blank rows": strings.ReplaceAll(plain, "\ntask", "\n\n,,,\ntask"),
		"CRLF": strings.ReplaceAll(plain, "\n", "\r\n"), "rewritten dates": strings.NewReplacer("2031-05-02", "02.05.2031", "2031-05-20", "5/20/2031").Replace(plain),
		"one date that settles another": strings.NewReplacer("2031-05-02", "5/2/2031", "2031-05-20", "5/20/2031").Replace(plain),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := apptest.Owner(t, apptest.REST)
			report := send(t, client, table)
			assert.Equal(t, []string{
				`Sell the bike|3|[errand money]|2031-05-02|2031-05-20||0|"Oil it; say \"as new\",\nthen list it\n\nPhotos are ready"|[Mail shop@localhost|0|[]||||0|""|[]]`,
				`Sort screws|2|[Tool wall]||||1440|"DATE (not understood): bei Vollmond"|[]`,
				`Sweep the façade|1|[Tool wall]|2031-01-06T22:15:00Z||FREQ=WEEKLY;BYDAY=TU;BYHOUR=7;BYMINUTE=15|20|""|[]`,
			}, describe(all(client)))
			require.Len(t, report.Remarks, 1)
			assert.Contains(t, report.Remarks[0].Message, "bei Vollmond")
			project := apptest.Do[model.Project](client, "get_project", args{"project_id": all(client)[0].ProjectID})
			assert.Equal(t, "Garage: About the garage", project.Name+": "+*project.Description)
			assert.Equal(t, "2031-01-13T22:15:00Z", *client.Task("tasks_complete", args{"id": all(client)[1].ID}).Next.ScheduledAt)
		})
	}
}

func TestDatesAreReadOrKept(t *testing.T) {
	t.Parallel()
	client, rows := apptest.Owner(t, apptest.REST), [][]string{{"TYPE", "CONTENT", "DATE"}}
	wanted := map[string]string{
		"tomorrow at 9pm": "2031-01-02T21:00:00Z", "Mar 1, 2032 10:00": "2032-03-01T10:00:00Z", "1st March 2032": "2032-03-01", "2031-02-03T04:05:00+01:00": "2031-02-03T03:05:00Z",
		"2031/2/3 14:00:00": "2031-02-03T14:00:00Z", "friday": "2031-01-03", "in 2 weeks": "2031-01-15", "Dec 20": "2030-12-20 guess", "20 Jun": "2031-06-20 guess",
		"tom": "2031-01-02", "every fri @ 5pm": "2031-01-03T17:00:00Z FREQ=WEEKLY;BYDAY=FR;BYHOUR=17;BYMINUTE=0$", "every year": "2031-01-01 next due", "daily": "2031-01-01 DAILY$",
		"3/4/2031": " either way", "2031-02-30": " not understood", "today at 25:00": " not understood", "every blue moon": " not understood",
		"every 3rd friday": "2031-01-17 FREQ=MONTHLY;BYDAY=\\+3FR", "ev day starting 2 Feb 2031": "2031-02-02 FREQ=DAILY", "every! 3 days": "2031-01-01 FREQ=DAILY;INTERVAL=3",
		"every 10 days from 2030-12-25 until 2031-06-01": "2031-01-04 FREQ=DAILY;INTERVAL=10;UNTIL=20310601",
	}
	for date := range wanted {
		rows = append(rows, []string{"task", date, date})
	}
	require.Equal(t, len(wanted), send(t, client, spell(rows, ',')).Created.Tasks)
	for _, task := range all(client) {
		assert.Regexp(t, "^"+strings.Replace(wanted[task.Title], " ", " .*", 1), optional.Or("", task.ScheduledAt)+" "+optional.Or("", task.RepeatRule)+task.Notes, task.Title)
	}
}

func TestABackupImportedAgainTakesChangesAndKeepsEdits(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	backup := func(table string) model.ImportReport {
		files := apptest.Vault{"Garage [22].csv": table, "Work [23].csv": "TYPE,CONTENT\ntask,Twice\ntask,Twice\nevent,Odd"}
		return apptest.Decode[model.ImportReport](t, client.Post("import_todoist", nil, apptest.Zip(t, files)))
	}
	first := backup(spell(garage, ','))
	assert.Equal(t, []any{model.Tally{Tasks: 6, Projects: 2}, 1}, []any{first.Created, first.Skipped})
	assert.Nil(t, send(t, client, spell(garage, ';')).ChangeID, "one file of the backup, on another day")

	client.Task("tasks_update", args{"id": all(client)[2].ID, "notes": "ours"})
	second := backup(strings.NewReplacer("Photos", "Videos", "Vollmond", "Neumond").Replace(spell(garage, ',')))
	assert.Equal(t, []any{model.Tally{}, model.Tally{Tasks: 1}, 1}, []any{second.Created, second.Updated, second.Conflicts})
	assert.Equal(t, "ours", all(client)[2].Notes)
	assert.Contains(t, all(client)[4].Notes, "Videos")
}

func TestWhatIsNoTableIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	for table, cause := range map[string]string{
		"": "no header row", "a,b\n1,2": "no header row", "TYPE,CONTENT\ntask,caf\xe9": "not UTF-8", "TYPE,CONTENT\ntask,a\ntask,\"cut": "Line 3",
		string(apptest.Zip(t, apptest.Vault{"a.md": ""})): "no CSV",
	} {
		assert.Contains(t, apptest.Refusal(t, client.Post("import_todoist", nil, []byte(table))).Message, cause)
	}
	narrow := client.User.Client(apptest.REST, model.ScopeWriteTasks)
	assert.Contains(t, apptest.Refusal(t, narrow.Call("import_todoist", nil)).Scopes, model.ScopeWriteProjects)
	assert.Empty(t, all(client))
}

func TestNobodysTasksJoinAnothersProjectOrNamesake(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	const kitchen, hall = "task,Paint,white\n", "task,Paint,blue\n"
	send(t, client, "TYPE,CONTENT,DESCRIPTION\n"+kitchen+hall)
	assert.Nil(t, send(t, client, "TYPE,CONTENT,DESCRIPTION\n"+hall).ChangeID)

	colleague := client.User.Colleague(model.RoleEditor).Join(*all(client)[0].ProjectID, model.RoleEditor).Client(apptest.REST)
	assert.Equal(t, model.Tally{Tasks: 1, Projects: 1}, send(t, colleague, "TYPE,CONTENT\ntask,Paint").Created)
	assert.Len(t, all(client), 2)
}

func TestAnAttachmentBecomesALinkAndANamesakeIsReported(t *testing.T) {
	t.Parallel()
	client := apptest.Owner(t, apptest.REST)
	client.NewProject("garage")
	report := send(t, client, spell([][]string{{"TYPE", "CONTENT"}, {"task", "Order"}, {"note", `See [[file {"file_name":"list [2].txt","file_url":"https:\/\/example.org\/a b"}]]`}}, ','))
	assert.Equal(t, `See [list \[2\].txt](https://example.org/a%20b)`, all(client)[0].Notes)
	require.Len(t, report.Remarks, 2)
	assert.Regexp(t, `named "Garage" already.*stayed with Todoist`, fmt.Sprint(report.Remarks))
}
