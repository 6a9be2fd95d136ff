package history_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/op/history"
)

func TestMerge(t *testing.T) {
	t.Parallel()
	const collides = "collides"
	for _, test := range []struct{ base, one, other, want string }{
		{"a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"},
		{"a\nb", "a", "a\nb\nc", "a\nc"},
		{"a\r\nb", "a", "a\r\nb\r\nc", "a\r\nc"},
		{"a", "", "a\nb", "\nb"},
		{"a\nc\n", "a\nb\nc\n", "a\nx\nc\n", "a\nb\nx\nc\n"},
		{"a\nc\n", "a\nb\nc\n", "a\nb\nc\nd\n", "a\nb\nc\nd\n"},
		{"the dog sat down", "the cat sat down", "the dog sat up", "the cat sat up"},
		{"cats", "cat", "bats", collides},
		{"a\nbuy milk", "a", "a\nbuy milk and eggs", collides},
		{"a\nb\nc\nd\n", "a\nd\n", "a\nb\nmine\nc\nd\n", collides},
	} {
		got, clean := history.Merge(test.base, test.one, test.other)
		if !clean {
			got = collides
		}
		assert.Equal(t, test.want, got, "%q", test)
	}
}

func TestAMergeLosesNoLineThatEitherSideWrote(t *testing.T) {
	t.Parallel()
	random, merged := rand.New(rand.NewPCG(5, 6)), 0
	edit := func(base []string, side string) (lines, written []string) {
		for i, line := range base {
			if random.IntN(6) == 0 {
				written = append(written, fmt.Sprint(side, i, "\n"))
				lines = append(lines, written[len(written)-1])
			}
			if random.IntN(8) > 0 {
				lines = append(lines, line)
			}
		}
		return lines, written
	}
	base := strings.SplitAfter("a\nb\nc\nd\ne\nf\ng\nh", "\n")[:7]
	for range 2000 {
		one, first := edit(base, "one")
		other, second := edit(base, "other")
		if got, clean := history.Merge(strings.Join(base, ""), strings.Join(one, ""), strings.Join(other, "")); clean {
			want := slices.Concat(first, second, slices.DeleteFunc(slices.Clone(base), func(line string) bool { return !slices.Contains(one, line) || !slices.Contains(other, line) }))
			require.ElementsMatch(t, want, slices.Collect(strings.Lines(got)), "%q and %q", one, other)
			merged++
		}
	}
	assert.Greater(t, merged, 1500)
}

func TestADeltaGrowsWithTheEditsAndNotTheText(t *testing.T) {
	t.Parallel()
	for name, separator := range map[string]string{"lines": "\n", "one line": " "} {
		var before, after []string
		for i := range 20_000 {
			before, after = append(before, fmt.Sprint("word", i)), append(after, fmt.Sprint("word", i))
			if i%2000 == 0 || i%50 == 0 && separator == "\n" {
				after[i] = "changed"
			}
		}
		old, edited := history.Text(strings.Join(before, separator)), history.Text(strings.Join(after, separator))
		changes := history.Diff(history.Fields{"body": &old}, history.Fields{"body": &edited})
		stored, err := json.Marshal(changes)
		require.NoError(t, err)
		assert.Less(t, len(stored), 250*strings.Count(string(edited), "changed"), name)
		assert.Equal(t, old, history.State{"body": edited}.Before(changes)["body"], name)
	}
}

func TestEditsAtBothEndsLeaveTheMiddleAlone(t *testing.T) {
	t.Parallel()
	lines := func(format string, count int) (text string) {
		for i := range count {
			text += strings.ReplaceAll(format, "#", fmt.Sprint(i))
		}
		return text
	}
	for _, middle := range []string{lines("line #\n", 1000), lines("the same\n", 1000)} {
		base, one := history.Text(middle+"mine\n"+middle), middle+"MINE\n"+middle
		other := history.Text(lines("top #\n", 200)) + base + history.Text(lines("end #\n", 200))
		stored, err := json.Marshal(history.Diff(history.Fields{"body": &base}, history.Fields{"body": &other}))
		require.NoError(t, err)
		assert.Less(t, len(stored), 2*(len(other)-len(base)))
		merged, _ := history.Merge(string(base), one, string(other))
		assert.Equal(t, strings.Replace(string(other), "mine", "MINE", 1), merged)
	}
}
