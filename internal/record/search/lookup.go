package search

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beryl/internal/op"
	"beryl/internal/op/meaning"
)

// mostMended bounds the words of a query that are looked up in other spellings, hundreds for each.
const mostMended = 6

// lookup is a query with the postings that it needs.
type lookup struct {
	*reader
	query
	// wanted are the tokens that records are judged by.
	wanted []wanted
	// hasPassage is true once a record is known to hold the whole query.
	hasPassage bool
	// scoreOfAll is that of a record of the usual length with each token once.
	scoreOfAll float64
	// alike are the passages that are most like the query, by their records' numbers.
	alike map[int64]meaning.Match
	// hasWords is true of those that have all the words too, which their snippets then show.
	hasWords map[int64]bool
}

// wanted is a token of a query with its postings, and those of the terms that it may stand for.
type wanted struct {
	sought
	exact, near []posting
	nearTerms   []string
	// substitute is the word that it is taken for, if it has been respelt.
	substitute string
}

// look fetches the postings for some of a query's tokens. One that finds nothing stands for the words
// that start with it, or else end with it, or else are another form of it or a letter off. If asTyped, the last may be unfinished in any case.
func look(ctx context.Context, call *op.Call, scope Scope, q query, tokens []sought, asTyped bool) (*lookup, error) {
	reader, err := newReader(ctx, call, scope)
	if err != nil {
		return nil, err
	}
	l := &lookup{reader: reader, query: q, wanted: make([]wanted, len(tokens))}
	terms := slices.Clone(q.names)
	if scope.Tag != nil {
		terms = append(terms, tagTerm(*scope.Tag))
	}
	for _, each := range slices.Concat(q.phrases, q.excluded, []phrase{{tokens: tokens}}) {
		for _, token := range each.tokens {
			terms = append(terms, token.term)
		}
		if each.flag != "" {
			terms = append(terms, each.flag)
		}
	}
	var unfinished []*wanted
	for i, token := range tokens {
		l.wanted[i].sought = token
		if isLast := i == len(tokens)-1 && token == q.sought[len(q.sought)-1]; asTyped && isLast && token.looksUnfinished(len(q.sought) == 1) {
			unfinished = append(unfinished, &l.wanted[i])
		}
	}
	if err := l.complete(ctx, unfinished, terms); err != nil {
		return nil, err
	}
	for i := range l.wanted {
		l.wanted[i].exact = l.postings[l.wanted[i].term]
	}
	mayGoOn := func(w *wanted) bool {
		return w.open && utf8.RuneCountInString(w.typed) >= shortestPrefix && !slices.Contains(unfinished, w) && (l.isUncommon(w) || w == &l.wanted[len(l.wanted)-1])
	}
	if err := l.complete(ctx, l.unfound(mayGoOn), nil); err != nil {
		return nil, err
	}
	if err := l.findInCompounds(ctx, l.unfound(func(w *wanted) bool {
		return utf8.RuneCountInString(w.term) >= shortestPart && (len(l.wanted) == 1 || l.isUncommon(w))
	})); err != nil {
		return nil, err
	}
	return l, l.respell(ctx, l.unfound(func(*wanted) bool { return true }))
}

// looksUnfinished is false for what is likelier a whole code or number, and for what too many words start with.
func (s sought) looksUnfinished(alone bool) bool {
	return s.open && (alone || !s.stop) && utf8.RuneCountInString(s.typed) > shortestPrefix && !strings.ContainsFunc(s.typed, unicode.IsDigit)
}

func (l *lookup) unfound(also func(*wanted) bool) (tokens []*wanted) {
	for i := range l.wanted {
		if w := &l.wanted[i]; w.typed != "" && !w.stop && len(w.exact)+len(w.near) == 0 && len(tokens) < mostMended && also(w) {
			tokens = append(tokens, w)
		}
	}
	return tokens
}

// complete loads some terms, and along with them the words that some tokens start.
func (l *lookup) complete(ctx context.Context, tokens []*wanted, terms []string) error {
	var prefixes []string
	for _, w := range tokens {
		w.nearTerms = completions(w.typed)
		terms, prefixes = append(terms, w.nearTerms...), append(prefixes, w.typed)
	}
	if len(terms)+len(prefixes) == 0 {
		return nil
	}
	err := l.load(ctx, terms, prefixes)
	for _, w := range tokens {
		l.standsFor(w, append(w.nearTerms, l.startingWith(w.typed)...))
	}
	return err
}

func (l *lookup) standsFor(w *wanted, terms []string) {
	w.nearTerms = slices.DeleteFunc(terms, func(term string) bool { return term == w.term || l.postings[term] == nil })
	w.near = l.union(w.nearTerms)
}
