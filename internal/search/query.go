package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"beryl/internal/fold"
)

// query is what a caller asks for. Every text is a valid one.
type query struct {
	// sought are its tokens in order, with those of its phrases and without those excluded.
	sought            []sought
	phrases, excluded []phrase
	// whole is all that is sought, as a phrase and as a name.
	whole phrase
	name  string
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
}

// phrase is words in order.
type phrase struct {
	tokens []sought
	// plain is what a record's plain text must hold. It is empty if the one token is proof enough.
	plain string
}

// A minus sign excludes only at the start of a word, and not before a number.
var queryPart = regexp.MustCompile(`(-?)["“„«]([^"“”«»]*)["”“»]|(-)(\pL[^\s"“”]*)|[^\s"“„«]+`)

func parse(text string) (q query) {
	var kept []string
	for _, at := range queryPart.FindAllStringSubmatchIndex(text, -1) {
		switch quoted := at[4] >= 0; {
		case quoted && at[3] > at[2]:
			q.excluded = append(q.excluded, phraseOf(text[at[4]:at[5]], true))
		case quoted:
			q.phrases, kept = append(q.phrases, phraseOf(text[at[4]:at[5]], true)), append(kept, text[at[4]:at[5]]+".")
		case at[6] >= 0:
			q.excluded = append(q.excluded, phraseOf(text[at[8]:at[9]], false))
		default:
			kept = append(kept, text[at[0]:at[1]])
		}
	}
	isEmpty := func(p phrase) bool { return len(p.tokens) == 0 }
	q.phrases, q.excluded = slices.DeleteFunc(q.phrases, isEmpty), slices.DeleteFunc(q.excluded, isEmpty)
	joined := strings.Join(kept, " ")
	q.whole, q.name = phraseOf(joined, false), nameTerm(joined)
	q.sought = slices.Clone(q.whole.tokens)
	for i, each := range q.sought {
		if slices.ContainsFunc(q.phrases, func(p phrase) bool { return p.holds(each.term) }) {
			q.sought[i].typed = ""
		}
	}
	return q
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
		for _, token := range tokens {
			if token.single && len(tokens) > 1 {
				continue
			}
			if !token.stop && !token.single {
				for ; waiting < len(p.tokens); waiting++ {
					p.tokens[waiting].next, p.tokens[waiting].hasNext = token.mark, true
				}
			}
			each := sought{token: token}
			if following, _ := utf8.DecodeRuneInString(text[w.end():]); !w.unspaced {
				// A word with a sign after it, as in 100%, is finished.
				each.typed, each.open = fold.Accents(w.text), w.end() == len(text) || unicode.IsSpace(following)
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
func (q query) ranking() []sought {
	if telling := slices.DeleteFunc(slices.Clone(q.sought), func(each sought) bool { return each.stop }); len(telling) > 0 {
		return telling
	}
	return q.sought
}
