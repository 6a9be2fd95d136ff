package taskquery

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"beryl/internal/rules/taskline"
)

func run(t *testing.T, source string) string {
	var tasks []*Task
	for i, box := range []string{
		"[ ] a #home 📅 2031-01-15", "[/] b ⏫ 🛫 2031-02-01 📅 2031-02-03", "[x] c #home #work ✅ 2031-01-14", "[ ] d 🔁 every day ⏳ 2031-01-13", "[-] e 🔽 ❌ 2031-01-14",
	} {
		v := taskline.Read(box).Values()
		tasks = append(tasks, &Task{
			Box: box, Title: v.Title, Tags: v.Tags, Due: v.Due, Scheduled: v.Scheduled, Done: v.DoneOn, Repeats: v.Repeat != "",
			Path: []Path{{"Work", "Plan"}, {"Log"}}[i%2], Heading: "Now", IsNested: i == 4, Place: i,
		})
	}
	query, err := Read(source, "heading includes now", Path{"Work", "Plan"}, time.Date(2031, time.January, 15, 0, 0, 0, 0, time.UTC)) // a Wednesday
	if err != nil {
		return err.Error()
	}
	groups, _ := query.Run(t.Context(), tasks)
	var shown []string
	for _, group := range groups {
		text := strings.Join(append(group.Names, ""), ":")
		for _, task := range group.Tasks {
			text += task.Title
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, " ")
}

func TestQueries(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"# all\nshort mode\nhide backlink": "badce", "Not Done\nlimit 2": "ba", "done yesterday": "c", "cancelled 2031-01": "e",
		"due today": "a", "due before in two weeks": "a", "due after 2031-01-15": "b", "due on or after 15 January 2031": "ba", "no due date\nnot done": "d",
		"happens this week": "ad", "happens in 2031-W05": "b", "due next month": "b", "due 2031-02-28 2031-02-01": "b", "scheduled 2 days ago": "d",
		"starts before tomorrow": "adce", "priority is above none": "b", "priority is low": "e", "is recurring": "d", "status.type is IN_PROGRESS": "b",
		"tags include home": "ac", "no tags\nexclude sub-items": "bd", "path includes {{query.file.path}}": "ace", "root does not include work": "bd",
		"description regex matches /^[A-B]/i": "ba", "(due today) OR \\\n (is recurring) AND NOT (done)": "ad", "NOT ((done) XOR (has tags))": "bdce",
		"sort by description reverse": "edcba", "sort by due\nsort by priority": "abdce",
		"group by tags": "#cancelled:e #home:ac #work:c No tags:bd", "not done\ngroup by folder\ngroup by due reverse": "/:No due date:d /:2031-02-03 Monday:b Work/:2031-01-15 Wednesday:a",
		"group by status\nlimit groups 1": "Todo:b Done:c",
	} {
		assert.Equal(t, want, run(t, source), source)
	}
}

func TestALineThatIsNotUnderstoodIsNamed(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"filter by function task.isDone", "due someday", "due friday", "(done) AND", "(done", "sort by luck", "path includes {{query.file.x}}", "due 2031-13"} {
		assert.Contains(t, run(t, "not done\n"+line), `not understand: "`+line+`"`)
	}
}
