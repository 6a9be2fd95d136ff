package taskline

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/phrase/phrasetest"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/markdown"
)

func FuzzTaskLine(f *testing.F) {
	f.Add("- [ ] #task a ⏫ 🔁 every week when done ⏳ 2027-01-01 📅 2027-01-08 #b ^id\n  - [x] b ✅ 2027-01-01 ⛔ a,b\n\n[^1]: - [-] c\n\n> 1. [/] d[^1] %%")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			t.Skip("no note holds this")
		}
		for i, line := range markdown.TaskLines(text) {
			require.True(t, markdown.MayHaveTaskLines(text))
			require.True(t, strings.HasPrefix(text[line.At:], line.Box))
			require.Less(t, line.Under, i)
			has := Read(line.Box).Values()
			same, err := Rewrite(line.Box, has, has)
			require.NoError(t, err)
			require.Equal(t, line.Box, same)
			changed, err := Rewrite(line.Box, has, Values{Title: "New", Due: "2031-01-01", IsDone: !has.IsDone, Tags: []string{"x"}})
			require.NoError(t, err)
			require.Equal(t, !has.IsDone, Read(changed).Values().IsDone)
			require.Equal(t, " ", Read(Next(line.Box, 1)).Mark)
		}
	})
}

func TestTheTableOfPhrases(t *testing.T) {
	t.Parallel()
	for _, each := range phrasetest.Cases("repeat") {
		if !each.IsRepeat { // a day is read rightly or reported
			if line := Read("[ ] Task [scheduled:: " + each.Phrase + "]"); line.Doubts() == nil && line.Values().Clock == "" {
				assert.Equal(t, each.Want, phrasetest.Result(new(line.Values().Scheduled), nil, nil), each.Phrase)
			}
			continue
		} else if each.Want == phrasetest.Unread {
			continue
		}
		first, _, _ := strings.Cut(each.Want, " ")
		if strings.IndexByte(first, '-') == 2 {
			first = "2027-" + first
		}
		for _, form := range []string{"[ ] Task 🔁 %s ⏳ %s", "[ ] Task [repeat:: %s] [scheduled:: %s]"} {
			values := Read(fmt.Sprintf(form, each.Phrase, first)).Values()
			assert.Equal(t, []string{"Task", each.Phrase}, []string{values.Title, values.Repeat})
		}
		schedule := repeat.Dates{ScheduledOn: dates.Day(first[:len(time.DateOnly)])}
		series, err := SeriesOf(each.Phrase, schedule, time.UTC)
		require.NoError(t, err, each.Phrase)
		if words := Wording(series); words != "" {
			again, err := SeriesOf(words, schedule, time.UTC)
			require.NoError(t, err, words)
			assert.Equal(t, words, Wording(again), each.Phrase)
		}
	}
}

func TestRepeatsAreWrittenInThePluginsWords(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"daily": "every day", "every other week": "every 2 weeks", "every mon, fri at 9:30": "every week on Monday, Friday", "every 3 hours": "",
		"every last friday": "every month on the last Friday", "every! 3 days": "every 3 days when done", "every 22nd": "every month on the 22nd",
	} {
		series, err := SeriesOf(text, repeat.Dates{ScheduledOn: dates.Day("2031-01-01")}, time.UTC)
		require.NoError(t, err, text)
		assert.Equal(t, want, Wording(series), text)
	}
}

func TestFieldsInEitherFormAndAnywhere(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Gas bill  [due:: 2031-04-02]  (priority:: highest), [repeat:: every month]": "Gas bill 3 2031-04-02 every month",
		"Gas bill 📅 2031-04-02 %%mine%% <!-- too -->":                                "Gas bill 0 2031-04-02",
		"Gas bill 📅 [[2031-04-02]] by card #home":                                    "Gas bill by card 0 2031-04-02",
		"Gas bill [due:: [[2031-04-02|then]]] ^a1":                                   "Gas bill 0 2031-04-02",
		"Gas bill 📅 2031-04-02 14:30":                                                "Gas bill 0 2031-04-02 2031-04-02 14:30",
		"Descale 🔁 every week 🛫 2031-06-02":                                          "Descale 0 2031-06-02 every week",
		"Fix the 🔼 button in `📅 2031-04-02`":                                         "Fix the 🔼 button in `📅 2031-04-02` 0",
		"Gas bill 📅 tomorrow 🔁 every blue moon":                                      "Gas bill 📅 tomorrow 0 ? 📅 tomorrow ? 🔁 every blue moon",
		"Gas bill 📅 2031-04-02 📅 2031-05-02":                                         "Gas bill 0 2031-04-02 ? 📅 2031-05-02",
	} {
		line := Read("[ ] " + text)
		v := line.Values()
		got := fmt.Sprintln(v.Title, v.Priority, v.Due, v.Scheduled, v.Clock, v.Repeat, strings.Join(append([]string{""}, line.Doubts()...), " ? "))
		assert.Equal(t, want, strings.Join(strings.Fields(got), " "))
	}
}

func TestOnlyWhatChangesIsRewritten(t *testing.T) {
	t.Parallel()
	complete := func(v *Values) { v.IsDone, v.DoneOn = true, "2031-01-05" }
	for _, each := range []struct {
		box, want string
		change    func(*Values)
	}{
		{"[/] a  b 📆2031-01-01 #x ^id", "[x] a  b 📆2031-01-01 #x ✅ 2031-01-05 ^id", complete},
		{"[ ] a  [due:: 2031-01-01] %%open", "[x] a  [due:: 2031-01-01]  [completion:: 2031-01-05] %%open", complete},
		{"[-] a 📅 2031-01-01 ❌ 2031-01-02", "[ ] a 📅 2031-01-01", func(v *Values) { v.IsDone = false }},
		{"[ ] a 🔽 📅 [[2031-01-01]]", "[ ] a ⏫ ⏳ 2031-02-01 📅 [[2031-02-02]]", func(v *Values) { v.Priority, v.Scheduled, v.Due = 2, "2031-02-01", "2031-02-02" }},
		{"[ ] #task Gas 📅 2031-01-01 by card #a %%b%%", "[ ] #task Pay it 📅 2031-01-01 #a %%b%%", func(v *Values) { v.Title = "Pay\nit" }},
		{"[ ] a #b #c 🔼", "[ ] a #c #d 🔼", func(v *Values) { v.Tags = []string{"c", "d", "no tag"} }},
		{"[ ] a 🔁 every day 🛫 2031-01-01", "[ ] a 🔁 every day 🛫 2031-01-03", func(v *Values) { v.Scheduled, v.Clock = "2031-01-03", "09:00" }},
		{"[ ] a ⏳ 2031-01-01 8:00", "[ ] a ⏳ 2031-01-01 09:00", func(v *Values) { v.Clock = "09:00" }},
	} {
		from := Read(each.box).Values()
		to := from
		each.change(&to)
		got, err := Rewrite(each.box, from, to)
		require.NoError(t, err)
		assert.Equal(t, each.want, got)
	}
	for _, title := range []string{"a %% b", "a 📅 2031-01-01", "a <!--", "a ⏫", "a [["} {
		_, err := Rewrite("[ ] a 📅 2031-01-01 %%[[b]]%%", Values{}, Values{Title: title})
		assert.Error(t, err, title)
	}
	assert.Equal(t, "[ ] a 🔁 every week 🏁 keep 🛫 2031-01-08 📅 2031-01-10",
		Next("[x] a 🆔 b 🔁 every week 🏁 keep ➕ 2030-01-01 🛫 2031-01-01 📅 2031-01-03 ✅ 2031-01-02 ^c", 7))
}

func TestWhichCheckboxesAreTasks(t *testing.T) {
	t.Parallel()
	text := "# Plan\n- [ ] a `%%` ⏫\n\n%%\n- [ ] hidden ⏫\n%%\n\n- [ ] milk %%c%%\n\t- [ ] b #Task/home\r\n- [ ]\n\n```\n- [ ] code ⏫\n```\n> 1. [x] c #tasks\n"
	for choice, want := range map[Choice]string{
		{Mode: model.CheckboxModeMarked}: "ab", {Mode: model.CheckboxModeAll}: "ambc", {Mode: model.CheckboxModeTagged, Tag: "tasks"}: "c", {Mode: model.CheckboxModeNone}: "",
	} {
		got := ""
		for _, line := range markdown.TaskLines(text) {
			if assert.Equal(t, "Plan", line.Heading); choice.Takes(line.Box) {
				got += Read(line.Box).Title()[:1]
			}
		}
		assert.Equal(t, want, got, choice)
	}
}

func TestALineKeepsItsTask(t *testing.T) {
	t.Parallel()
	boxes := func(text string) (all []string) {
		for box := range strings.SplitSeq(text, "|") {
			all = append(all, map[bool]string{false: "[ ] "}[strings.HasPrefix(box, "[")]+box)
		}
		return all
	}
	for change, want := range map[[2]string][]int{
		{"a|b|c", "c|a|b"}:                               {2, 0, 1},
		{"a|a", "[x] a|a"}:                               {0, 1},
		{"z|a|a|b", "y|z|a|[x] a"}:                       {-1, 0, 1, 2},
		{"a|b #task|c", "a|other #task|c"}:               {0, 1, 2},
		{"a|b|c", "a|other|c"}:                           {0, -1, 2},
		{"book the van|b|c", "b|c|new|book the big van"}: {1, 2, -1, 0},
		{"a 📅 2031-01-01", "a 📅 2031-01-08|[x] a 📅 2031-01-01 ✅ 2031-01-01"}: {-1, 0},
	} {
		assert.Equal(t, want, Match(boxes(change[0]), len(boxes(change[0])), boxes(change[1]), nil), change)
	}
	assert.Equal(t, []int{0, 2, -1}, Match(boxes("a|gone for good|b"), 1, boxes("a|[x] b|gone for now"), nil))
}
