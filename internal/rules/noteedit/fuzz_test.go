package noteedit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"beryl/internal/base/fault"
	"beryl/internal/rules/markdown"
)

// FuzzSetProperty sets one property, which must leave the body and every other property alone.
func FuzzSetProperty(f *testing.F) {
	f.Add("---\r\n# c\r\na: 1\r\ntags:\r\n  - x\r\nb: |\r\n  t\r\n---\r\nbody", "tags", "[y, z]")
	f.Add("\ufeffbody", "due date", "a: b")
	f.Add("---\n{a: &x 1, b: *x}\n---\n", "a", "")
	f.Fuzz(func(t *testing.T, text, key, value string) {
		if all := text + " " + key + " " + value; !utf8.ValidString(all) || strings.ContainsRune(all, 0) || strings.TrimSpace(key) == "" {
			t.Skip("no argument holds this")
		}
		edited, err := apply(text, property(key, value))
		if err != nil {
			require.ErrorAs(t, err, new(*fault.Error))
			return
		}
		body := func(text string) string { return text[markdown.FrontmatterOf(text).Body:] }
		others := func(text string) string {
			return fmt.Sprintf("%q", slices.DeleteFunc(markdown.Properties(text), func(each markdown.Property) bool { return strings.EqualFold(each.Name, strings.TrimSpace(key)) }))
		}
		require.Equal(t, body(text), body(edited))
		require.Equal(t, others(text), others(edited))
	})
}
