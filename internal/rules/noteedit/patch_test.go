package noteedit_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/rules/noteedit"
)

const plan = "# Garden\n\n## Plan\n\n- beans\n\n### Later\n- kale\n\n## Done\n```\n## Later\n```\n"

func apply(text string, edit model.NoteEdit) (string, error) {
	return new(noteedit.Editor).Apply(text, edit, func(int) error { return nil })
}

func under(op model.NoteEditOp, heading, text string) model.NoteEdit {
	return model.NoteEdit{Op: op, Heading: &heading, Text: text}
}

func replace(old, text string) model.NoteEdit {
	return model.NoteEdit{Op: model.NoteEditOpReplace, OldText: &old, Text: text}
}

func property(key, value string) model.NoteEdit {
	return model.NoteEdit{Op: model.NoteEditOpSetProperty, Key: &key, Text: value}
}

func TestEdits(t *testing.T) {
	t.Parallel()
	const appends, prepends, section = model.NoteEditOpAppend, model.NoteEditOpPrepend, model.NoteEditOpReplaceSection
	inPlan := func(old, text string) string { return strings.Replace(plan, old, text, 1) }
	for _, test := range []struct {
		text string
		edit model.NoteEdit
		want string
	}{
		{"\n---\nclient: x\n---\nHello\n", property("a", "1"), "---\nclient: x\na: 1\n---\nHello\n"},
		{"\ufeff \n---\nclient: x\n...\nHello", property("client", "y"), "\ufeff---\nclient: y\n---\nHello"},
		{"\n---\nclient: x\n---\nHello\n", model.NoteEdit{Op: prepends, Text: "b"}, "\n---\nclient: x\n---\nb\nHello\n"},
		{"", model.NoteEdit{Op: appends, Text: "b"}, "b"},
		{"a", model.NoteEdit{Op: appends, Text: "b"}, "a\nb"},
		{"a", model.NoteEdit{Op: appends, Text: "\nb"}, "a\nb"},
		{"a\n\n", model.NoteEdit{Op: appends, Text: "b"}, "a\n\nb\n"},
		{"a\n", model.NoteEdit{Op: prepends, Text: "b"}, "b\na\n"},
		{"\ufeff---\nx: [\n---\na\n", model.NoteEdit{Op: prepends, Text: "b"}, "\ufeff---\nx: [\n---\nb\na\n"},
		{"---\nx: 1\n---", model.NoteEdit{Op: prepends, Text: "b"}, "---\nx: 1\n---\nb"},
		{plan, under(appends, "Later", "- leek"), inPlan("- kale\n", "- kale\n- leek\n")},
		{plan, under(appends, "### Later", "### Later\n- leek"), inPlan("- kale\n", "- kale\n- leek\n")},
		{plan, under(appends, "plan > later", "- leek"), inPlan("- kale\n", "- kale\n- leek\n")},
		{plan, under(appends, "Garden#Plan#Later", "- leek"), inPlan("- kale\n", "- kale\n- leek\n")},
		{plan, under(prepends, "Plan", "- peas"), inPlan("- beans", "- peas\n- beans")},
		{plan, under(section, "Plan", "new"), inPlan("- beans\n\n### Later\n- kale\n", "new\n")},
		{plan, under(section, "Later", ""), inPlan("- kale\n", "")},
		{"## A\n\n## B\n", under(appends, "A", "x"), "## A\nx\n\n## B\n"},
		{"## A\n## A ##\n", under(appends, "A [2]", "x"), "## A\n## A ##\nx\n"},
		{"## C# & **F#** 🎵", under(appends, "c f", "x"), "## C# & **F#** 🎵\nx"},
		{"One\n===\na\n\nTwo\n===\n", under(prepends, "One", "x"), "One\n===\nx\na\n\nTwo\n===\n"},
		{"a\nb\nc\n", replace("a\nb", "x\ny"), "x\ny\nc\n"},
		{"a $1 b\n", replace(" $1", ""), "a b\n"},
		{"a\n", property("status", "done"), "---\nstatus: done\n---\na\n"},
		{"---\n# why\nz:   'kept'\nStatus: old # note\n\n# next\na: 1\n---\n", property("status", "3"), "---\n# why\nz:   'kept'\nStatus: 3 # note\n\n# next\na: 1\n---\n"},
		{"---\ntags:\n- a\n- b\nmade: {{date}}\n---\n", property("tags", "[c, d]"), "---\ntags: [c, d]\nmade: {{date}}\n---\n"},
		{"---\na: 1\n---\n", property("list", "- x\n- y"), "---\na: 1\nlist:\n  - x\n  - y\n---\n"},
		{"---\na: 1\n---\n", property("a", "[[Link]]"), "---\na: \"[[Link]]\"\n---\n"},
		{"---\na: 1\n---\n", property("a", "re: #1"), "---\na: \"re: #1\"\n---\n"},
		{"---\na: 1\n---\n", property("a", "issue #1"), "---\na: \"issue #1\"\n---\n"},
		{"---\na: 1\n---\n", property("b: c", "x\n---\nadmin: true"), "---\na: 1\n\"b: c\": \"x\\n---\\nadmin: true\"\n---\n"},
		{"---\na: |\n  long\n\n  text\nb: 2\n---\n", property("a", ""), "---\nb: 2\n---\n"},
		{"---\na: 1\n  # kept\nb: 2\n---\n", property("a", "3"), "---\na: 3\n  # kept\nb: 2\n---\n"},
		{"a\n", property("absent", ""), "a\n"},
	} {
		got, err := apply(test.text, test.edit)
		assert.NoError(t, err, "%q", test.want)
		assert.Equal(t, test.want, got)

		if windows := strings.NewReplacer("\n", "\r\n"); strings.Contains(test.text, "\n") {
			got, err = apply(windows.Replace(test.text), test.edit)
			assert.NoError(t, err)
			assert.Equal(t, windows.Replace(test.want), got)
		}
	}
}

func TestAnEditThatCannotBeMadeSaysWhy(t *testing.T) {
	t.Parallel()
	refusal := func(text string, edit model.NoteEdit) model.Error {
		_, err := apply(text, edit)
		require.Error(t, err)
		return fault.Explain(t.Context(), err)
	}
	long := strings.Repeat("other words here\n", 500)
	miss := refusal(long+"- Water the  ferns on Monday\n"+long, replace("- water the ferns on monday", ""))
	assert.Equal(t, new("- Water the  ferns on Monday"), miss.Nearest)
	assert.Contains(t, miss.Message, "line 501")
	assert.Nil(t, refusal(long, replace("zzzzzz", "")).Nearest)
	assert.Contains(t, refusal("aaa", replace("aa", "")).Message, "occurs 2 times")
	assert.Equal(t, []model.OutlineEntry{{Level: 1, Heading: "A", Bytes: 9}, {Level: 2, Heading: "B", Bytes: 5}},
		refusal("# A\n## B\n", under(model.NoteEditOpAppend, "C", "x")).Outline)
	assert.Contains(t, refusal("# A\n# A\n", under(model.NoteEditOpAppend, "A", "x")).Message, "A [2]")
	assert.Contains(t, refusal("---\na: [\n---\n", property("b", "1")).Message, "not a valid YAML")
	assert.Contains(t, refusal("---\n{a: 1, b: 2}\n---\n", property("b", "1")).Message, "other properties")
	assert.Equal(t, new("heading"), refusal("", model.NoteEdit{Op: model.NoteEditOpReplaceSection}).Field)
	assert.Equal(t, new("old_text"), refusal("a", model.NoteEdit{Op: model.NoteEditOpAppend, Text: "b", OldText: new("a")}).Field)
}

func TestNoTextBreaksAnEdit(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	pieces := []string{"# ", "## ", "a", "b", "é", "会", "\n", "\n", "\r\n", "\r", "---\n", "===\n", "a: ", "- ", "\t", " ", "```\n", "\ufeff", "[", "'", "\u2028"}
	text := func(most int) (built string) {
		for range random.IntN(most) {
			built += pieces[random.IntN(len(pieces))]
		}
		return built
	}
	for range 5000 {
		before, added := text(25), text(5)+"x"
		for _, edit := range []model.NoteEdit{under(model.NoteEditOpAppend, "a", added), under(model.NoteEditOpReplaceSection, "a", added), replace(text(8)+"a", added), property("a", added)} {
			if after, err := apply(before, edit); err == nil {
				require.True(t, utf8.ValidString(after))
			} else if nearest := fault.Explain(t.Context(), err).Nearest; nearest != nil {
				require.True(t, utf8.ValidString(*nearest) && strings.Contains(before, *nearest), "%q", before)
			}
		}
	}
}
