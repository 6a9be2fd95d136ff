package search

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
)

// FuzzQuery holds that every text is a query, and that a note which is that text has all the terms sought.
func FuzzQuery(f *testing.F) {
	f.Add(`follow-up AND ( C++ "a phrase" -not -"not this" 会議 „é“ 100% '`)
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			t.Skip("no argument holds this")
		}
		q := parse(text)
		terms, _ := analyser{}.analyse(Document{Kind: model.KindTask, Text: text})
		for _, each := range q.sought {
			require.Contains(t, terms, each.term)
			require.True(t, each.term != "" && utf8.ValidString(each.term) && !strings.ContainsRune(each.term, 0), "%q", each.term)
		}
	})
}
