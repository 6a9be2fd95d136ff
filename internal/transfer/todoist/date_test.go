package todoist

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/rules/dates/phrase/phrasetest"
)

func TestTheTableOfPhrases(t *testing.T) {
	t.Parallel()
	for _, each := range phrasetest.Cases("todoist") {
		d := draft{row: row{cells: map[string]string{"CONTENT": "Task", "DATE": each.Phrase, "DATE_LANG": each.Language}}}
		d.read(calendar{exported: phrasetest.Now})
		assert.Equal(t, each.Want, phrasetest.Result(d.task.ScheduledAt, d.task.DurationMinutes, d.task.Repeat), each.Phrase)
		if each.Want == phrasetest.Unread {
			assert.Contains(t, strings.Join(d.doubts, ""), each.Phrase)
		}
	}
}

func TestLabelsAreNotTakenFromLinksOrCode(t *testing.T) {
	t.Parallel()
	title, labels := splitLabels("Try `go get x @latest` and [the tip by @kim](https://example.org/@kim) @home")
	assert.Equal(t, "Try `go get x @latest` and [the tip by @kim](https://example.org/@kim)", title)
	assert.Equal(t, []string{"home"}, labels)
}
