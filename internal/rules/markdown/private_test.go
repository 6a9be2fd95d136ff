package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/rules/markdown"
)

func TestWhatIsPrivateIsLeftOut(t *testing.T) {
	for _, test := range [][2]string{
		{"a %%x%% b <!-- x --> c", "a  b  c"},
		{"---\nx: 1\n---\ntext", "text"},
		{"\ufeff---\r\nx: [invalid\r\n---\r\ntext\r\n", "text\n"},
		{"\n\n---\rx: 1\r---\rtext", "text"},
		{"%%x%%\n---\nx: 1\n---\ntext", "text"},
		{"a\n%%\n```\nx\n```\n%%\nb", "a\nb"},
		{"a\n%%\n\nx\n\n%% b", "a\n b"},
		{"- a\n  %%x%%\n- b", "- a\n- b"},
		{"a\n\n    %%x%%\n\nb", "a\n\n\nb"},
		{"a %% never closed\n\nx", "a "},
		{"a <!-- never closed\n\nx", "a "},
		{"a <!-- %% --> b %% --> %% c", "a  b  c"},
		{"<div>\n%%x%% <!--x-->\n</div>", "<div>\n \n</div>"},
		{"[a](b%%x%%) $%%x%%$", "[a](b) $$"},
		{"a %<!--x-->%x", "a "},
		{"```js %%x%%\ncode\n```", "```js \ncode\n```"},
		// Code opens no comment.
		{"`%%` a `<!--` b\n```\n100%% <!-- c -->\n```\n%%x%%d", "`%%` a `<!--` b\n```\n100%% <!-- c -->\n```\nd"},
		// A comment that hides half of some code must not make the rest look like code.
		{"%%\n```\n%%\na %%x%% b\n\n```\n%%code\n```", "a  b\n\n```\n%%code\n```"},
		{"a ` b\n%%\nx\n%%\nc ` d", "a ` b\nc ` d"},
		{"<!-- x --> a `%%` b\n\nc %%x%% d", " a `%%` b\n\nc  d"},
		{"%% x\n\n<div>\n%%\na `%%` b %%x%%", "a `%%` b "},
		{"---\nx: 1\n...\ntext", "text"},
		{"---\na: 1\n---\n---\n\nx: 1\n---\ntext", "text"},
		{"+++\n\n# why\n[params]\nx = 1\n+++\ntext", "text"},
		{"\u200b\u00a0\n+++\nx = 1\n+++\ntext", "text"},
		{"---\na: 1\n---\n\n---\nx: 1\n---\n---\nx:\n  - 1\n...\ntext", "text"},
		{"---\nx: 1\n---\n---\nA motto\n\n---\ntext", "---\nA motto\n\n---\ntext"},
		{"| a | b | c |\n|-|-|-|\n| ` | %%x%% | ` |", "| a | b | c |\n|-|-|-|\n| ` |  | ` |"},
		{strings.Repeat("%%\n```\n%%\na %%x%%\n", 10), strings.Repeat("a \n", 10)},
	} {
		got, err := markdown.WithoutPrivate(test[0])
		require.NoError(t, err, "%q", test[0])
		assert.Equal(t, test[1], got.Text, "%q", test[0])
		assert.Equal(t, strings.Contains(test[0], "never closed") || strings.HasSuffix(test[0], "%x"), got.Unclosed != "", "%q", test[0])
	}
}

func TestCommentsThatCanBeReadTwoWaysAreRefused(t *testing.T) {
	for _, body := range []string{
		"    printf(\"100%%\");\n\npublic %%x%%",
		`escaped \%% public %%x%% public`,
		"%%\n```c\nprintf(\"100%%\");\nx\n```\n%%",
		"100%%\n\n%%\n```\nx\n%%\n",
		"%% explain `%%` to x %%",
		strings.Repeat("%%\n```\n%%\n", 50),
	} {
		_, err := markdown.WithoutPrivate(body)
		assert.ErrorContains(t, err, "not clear where", "%q", body)
	}
}
