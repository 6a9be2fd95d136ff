package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/internal/markdown"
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
		{"%% ` %% a %%x%% ` b", " a  ` b"},
		{"| a | b | c |\n|-|-|-|\n| ` | %%x%% | ` |", "| a | b | c |\n|-|-|-|\n| ` |  | ` |"},
		{strings.Repeat("%%\n```\n%%\na %%x%%\n", 30), strings.Repeat("a \n", 30)},
	} {
		got, err := markdown.WithoutPrivate(test[0])
		require.NoError(t, err)
		assert.Equal(t, test[1], got, "%q", test[0])
	}
}
