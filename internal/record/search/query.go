package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beryl/internal/base/textfold"
)

// query is what a caller asks for. Every text is a valid one.
type query struct {
	// sought are its tokens in order, with those of its phrases and without those excluded.
	sought            []sought
	phrases, excluded []phrase
	// whole is all that is sought, as a phrase. names are that and the whole text, as names.
	whole phrase
	names []string
	// text is what is sought, as it was typed.
	text string
}

// sought is a token of a query.
type sought struct {
	token
	// typed is the folded word, if it may stand for others. open is true if it may be unfinished.
	typed string
	open  bool
	// next is the mark of the token that must come after it for the words to be in order, if hasNext.
	next    byte
	hasNext bool
	// mayBridge is true of a pair inside an unspaced run, which may lie across two words.
	mayBridge bool
}

// phrase is words in order.
type phrase struct {
	tokens []sought
	// plain is what a record's plain text must hold. It is empty if the one token is proof enough.
	plain string
	// flag is set for -word, which does not exclude a record that spells it with its minus.
	flag string
}

// A quote and a minus sign count only at the start of a word, and a minus only before a letter.
var queryPart = regexp.MustCompile(`(?P<minus>-)?["“„«](?P<quoted>[^"“”«»]*)["”“»]|-(?P<unwanted>\pL[^\s\pZ"“”]*)|[^\s\pZ“„«]+`)

func parse(text string) (q query) {
	var kept []string
	for _, match := range queryPart.FindAllStringSubmatch(text, -1) {
		group := func(name string) string { return match[queryPart.SubexpIndex(name)] }
		switch quoted := group("quoted"); {
		case group("minus") != "":
			q.excluded = append(q.excluded, phraseOf(quoted, true))
		case quoted != "":
			q.phrases = append(q.phrases, phraseOf(quoted, true))
			kept = append(kept, quoted+".")
		case group("unwanted") != "":
			unwanted := phraseOf(group("unwanted"), false)
			unwanted.flag = flagTerm(unwanted.tokens[0].term)
			q.excluded = append(q.excluded, unwanted)
		default:
			kept = append(kept, match[0])
		}
	}
	isEmpty := func(p phrase) bool { return len(p.tokens) == 0 }
	q.phrases, q.excluded = slices.DeleteFunc(q.phrases, isEmpty), slices.DeleteFunc(q.excluded, isEmpty)
	joined := strings.Join(kept, " ")
	q.whole, q.names = phraseOf(joined, false), []string{nameTerm(joined), nameTerm(text)}
	q.sought, q.text = slices.Clone(q.whole.tokens), joined
	for i, each := range q.sought {
		if q.isQuoted(each) {
			q.sought[i].typed = ""
		}
	}
	return q
}

func (q query) isQuoted(token sought) bool {
	return slices.ContainsFunc(q.phrases, func(p phrase) bool { return p.holds(token.term) })
}

func (p phrase) holds(term string) bool {
	return slices.ContainsFunc(p.tokens, func(each sought) bool { return each.term == term })
}

// phraseOf takes exact to mean that even one word must be there in the same form, not just by its stem.
func phraseOf(text string, exact bool) (p phrase) {
	known, waiting := analyser{}, 0
	for w := range words(text) {
		if w.unspaced { // whether a text has a space between two runs is up to its writer
			waiting = len(p.tokens)
		}
		tokens := known.tokens(w)
		for i, token := range tokens {
			if token.single && len(tokens) > 1 {
				continue
			}
			if !token.stop && !token.single {
				for ; waiting < len(p.tokens); waiting++ {
					p.tokens[waiting].next, p.tokens[waiting].hasNext = token.mark, true
				}
			}
			each := sought{token: token, mayBridge: w.unspaced && i > 1 && i < len(tokens)-2}
			if following, _ := utf8.DecodeRuneInString(text[w.end():]); !w.unspaced {
				// A word with a sign after it, as in 100%, is finished.
				each.typed, each.open = textfold.Accents(w.text), w.end() == len(text) || unicode.IsSpace(following)
			}
			p.tokens = append(p.tokens, each)
		}
		if w.unspaced {
			waiting = len(p.tokens)
		}
	}
	if exact || len(p.tokens) > 1 {
		p.plain = plain(text)
	}
	return p
}

// ranking returns the tokens that tell records apart: all but the stop words, if there are others.
// A phrase of nothing but stop words keeps them, or its records would have none of the tokens.
func (q query) ranking() []sought {
	isTelling := func(each sought) bool { return !each.stop }
	keepsQuoted := slices.ContainsFunc(q.phrases, func(p phrase) bool { return !slices.ContainsFunc(p.tokens, isTelling) })
	isIdle := func(each sought) bool { return each.stop && (!keepsQuoted || !q.isQuoted(each)) }
	if telling := slices.DeleteFunc(slices.Clone(q.sought), isIdle); len(telling) > 0 {
		return telling
	}
	return q.sought
}
