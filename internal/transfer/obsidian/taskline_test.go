package obsidian

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/dates/phrase/phrasetest"
	"beryl/internal/rules/markdown"
)

func FuzzTaskLine(f *testing.F) {
	f.Add("- [ ] #task a ⏫ 🔁 every week when done ⏳ 2027-01-01 📅 2027-01-08 #b ^id\n  - [x] b ✅ 2027-01-01 ⛔ a,b\n\n[^1]: - [-] c\n\n> 1. [/] d[^1]")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			t.Skip("no note holds this")
		}
		lines, _ := markdown.TaskLines(text)
		for _, line := range lines {
			require.Contains(t, strings.Split(text, "\n")[line.Number-1], line.Text)
			require.LessOrEqual(t, line.Under, line.Number)
			task, _ := readTaskLine(line, time.UTC)
			require.Equal(t, line.Text == "", strings.TrimSpace(task.Title) == "")
			for word := range strings.FieldsSeq(task.Title) {
				require.Contains(t, line.Text, word)
			}
		}
	})
}

func TestTheTableOfPhrases(t *testing.T) {
	t.Parallel()
	for _, each := range phrasetest.Cases("repeat") {
		if !each.IsRepeat { // a day is read rightly or reported
			task, doubts := readTaskLine(markdown.TaskLine{Mark: " ", Text: "Task [scheduled:: " + each.Phrase + "]"}, time.UTC)
			if doubts == nil {
				assert.Equal(t, each.Want, phrasetest.Result(task.ScheduledAt, nil, nil), each.Phrase)
			}
			continue
		}
		first, _, _ := strings.Cut(each.Want, " ")
		if strings.IndexByte(first, '-') == 2 {
			first = "2027-" + first
		}
		for _, form := range []string{"Task 🔁 %s ⏳ %s", "Task [repeat:: %s] [scheduled:: %s]"} {
			if each.Want == phrasetest.Unread {
				first = "2027-03-10"
			}
			task, doubts := readTaskLine(markdown.TaskLine{Mark: " ", Text: fmt.Sprintf(form, each.Phrase, first)}, time.UTC)
			if each.Want == phrasetest.Unread && !strings.Contains(each.Phrase, "2020") {
				assert.NotEmpty(t, doubts, each.Phrase)
			} else if each.Want != phrasetest.Unread {
				assert.Equal(t, []any{"Task", each.Want}, []any{task.Title, phrasetest.Result(task.ScheduledAt, nil, task.Repeat)}, each.Phrase)
			}
		}
	}
}

func TestFieldsInEitherFormAndAnywhere(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Gas bill  [due:: 2031-04-02]  (priority:: highest), [repeat:: every month]": `Gas bill, due 2031-04-02, priority 3, every month`,
		"Gas bill 📅 2031-04-02 %%mine%% <!-- too -->":                                `Gas bill, due 2031-04-02`,
		"Gas bill 📅 [[2031-04-02]] by card #home":                                    `Gas bill by card, due 2031-04-02`,
		"Gas bill [due:: [[2031-04-02|then]]] ^a1":                                   `Gas bill, due 2031-04-02`,
		"Gas bill 📅 2031-04-02 14:30":                                                `Gas bill, due 2031-04-02, on 2031-04-02T14:30:00Z`,
		"Descale 🔁 every week 🛫 2031-06-02":                                          `Descale, on 2031-06-02, every week`,
		"Fix the 🔼 button in `📅 2031-04-02`":                                         "Fix the 🔼 button in `📅 2031-04-02`",
		"Gas bill 📅 tomorrow":                                                        `Gas bill 📅 tomorrow, Not understood: 📅 tomorrow`,
		"Gas bill 📅 2031-04-02 📅 2031-05-02":                                         `Gas bill, due 2031-04-02, Not understood: 📅 2031-05-02`,
	} {
		task, doubts := readTaskLine(markdown.TaskLine{Mark: " ", Text: text}, time.UTC)
		got := []string{task.Title}
		for _, field := range [][2]any{{"due ", task.DueOn}, {"on ", task.ScheduledAt}, {"priority ", task.Priority}, {"", task.Repeat}} {
			if value := reflect.ValueOf(field[1]); !value.IsNil() {
				got = append(got, fmt.Sprint(field[0], value.Elem()))
			}
		}
		assert.Equal(t, want, strings.Join(append(got, doubts...), ", "))
	}
}

func TestACheckboxInACommentIsNoTask(t *testing.T) {
	t.Parallel()
	lines, err := markdown.TaskLines("- [ ] a `%%`\n\n%%\n- [ ] hidden\n%%\n\n- [ ] b %%c%%\n\ntext <!--\n- [ ] hidden\n-->\n\n- [ ] d\n")
	require.NoError(t, err)
	assert.Equal(t, []markdown.TaskLine{{Number: 1, Mark: " ", Text: "a `%%`"}, {Number: 7, Mark: " ", Text: "b %%c%%"}, {Number: 13, Mark: " ", Text: "d"}}, lines)
}
