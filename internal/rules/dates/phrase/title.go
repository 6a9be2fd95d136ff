package phrase

import (
	"slices"
	"strings"
)

// This file tells a date from the words of a title, for a phrase that is typed after one.

func wordList(words string) []string { return strings.Fields(words) }

var (
	// modifiers change the meaning of a date that follows them, in a way that the grammar has not read.
	modifiers = wordList("every until next last before after except other plus mid start end times eod since between past half late early twice thrice")
	// prepositions make any date that follows them a part of the title: "slides for Monday".
	prepositions = wordList("for about of with")
	// determiners do that for a name that is also a noun or an adjective: "the sun", "a daily", "Black Friday".
	determiners = wordList("the a an my our your his their black good easter")
	// phrasalVerbs take a "by" that is no deadline.
	phrasalVerbs = wordList("drop stop swing come pass pop stand")
	// homonyms are short for a day, and words or names as well.
	homonyms = wordList("sun sat wed tom tod")
)

// isTelling is false of what is as likely a word of a title, when it is all that there is: "movie night", "do it now".
func (t token) isTelling() bool {
	return !t.isHoliday && !t.is("now", "weekend", "the", ",", "and") && !t.is(partsOfDay...)
}

func (t token) isCount() bool { return (t.kind == number || t.kind == ordinal) && !t.isTranslated }

// titleReader looks at a title's words as the grammar would.
type titleReader struct {
	parser
	text string
}

func readTitle(text string) titleReader {
	return titleReader{parser{tokens: tokenize(text, Dialect{IsTyped: true})}, text}
}

// isDateWord is true of a token that is seldom anything but a part of a date.
func (r titleReader) isDateWord(at int) bool {
	r.at = at
	each, before, after := r.peek(0), r.peek(-1), r.peek(1)
	if before.is(",", "and", "to") {
		before = r.peek(-2)
	}
	switch {
	case each.isHoliday:
		return false
	case each.is("every", "every!"):
		isAdverb := after.start == each.start // such as "daily", which can describe the title's next word
		return after.kind != other && (!isAdverb || r.tokens[len(r.tokens)-1].start == each.start && slices.Contains(modifiers, before.word))
	case each.is(weekdays...), each.is("today", "tomorrow", "yesterday", "tonight", "noon", "midnight", "eod"):
		return !slices.Contains(homonyms, fold(r.text[each.start:each.end])) || before.is(weekdays...) || after.is(weekdays...)
	case each.is(months...):
		return before.isCount() || after.isCount()
	case each.is("am", "pm"):
		return before.kind == number || before.kind == digits
	case each.kind == digits:
		return strings.ContainsAny(each.word, ":/") || len(each.word) >= len("1.1.2027")
	case each.kind == ordinal:
		return each.isCount() && before.is("the") && r.peek(-2).is("on", "due")
	case each.is(units...), each.is("weekend"):
		return before.is("next", "this", "end") || before.kind == number && (r.peek(-2).is("in", "times") || r.peek(-2).word == "twice")
	default:
		return false
	}
}

// LeadsIn reports whether a title ends in words that a phrase after them is only the rest of.
func LeadsIn(title, phrase string) bool {
	r, rest := readTitle(strings.TrimSuffix(title, ",")), readTitle(phrase)
	r.at = len(r.tokens)
	last, before := r.peek(-1), r.peek(-2)
	for at, each := range r.tokens {
		if each.is("every", "every!") && r.isDateWord(at) { // a repeat that could not be read
			return true
		}
	}
	left := Unread(r.text)
	endsInDate := left != "" && strings.HasSuffix(r.text, left)
	endsInModifier := slices.Contains(modifiers, last.word) || last.is("from") && last.isTranslated
	endsInChoice := (last.is("to", "and") || last.word == "or") && (before.kind == number || before.is(weekdays...) || r.isDateWord(r.at-2))
	splitsDays := last.is(weekdays...) && rest.peek(0).is(weekdays...) || last.isCount() && rest.peek(0).is(months...)
	return endsInDate || endsInModifier || endsInChoice || splitsDays
}

// Claims reports whether a title ends in a word that makes the start of a phrase after it a part of the title.
func Claims(title, phrase string) bool {
	words, r := strings.Fields(title), readTitle(phrase)
	if len(words) == 0 {
		return false
	}
	written, first := words[len(words)-1], r.peek(0)
	switch last := fold(written); {
	case first.is("due"):
		return slices.Contains(phrasalVerbs, last)
	case first.is("at", "on", "in", "for", "from", "{"):
		return false
	case slices.Contains(prepositions, last):
		return true
	case first.is("today", "tomorrow", "tonight"), first.kind == number, first.kind == digits, written == "A":
		return false
	default:
		return slices.Contains(determiners, last) || strings.HasSuffix(last, "'s") && !first.is(weekdays...)
	}
}

// Unread returns the last stretch of a title that looks like a date, or "". Words in quotes are meant as they are.
func Unread(title string) string {
	r := readTitle(title)
	for at, each := range slices.Backward(r.tokens) {
		if !r.isDateWord(at) || strings.Count(title[:each.start], `"`)%2 == 1 {
			continue
		}
		first, last := at, at
		for first > 0 && r.tokens[first-1].kind != other && !r.tokens[first-1].is("the", "for", "of") {
			first--
		}
		for last+1 < len(r.tokens) && r.tokens[last+1].kind != other {
			last++
		}
		start := r.tokens[first].start
		if last == len(r.tokens)-1 || each.kind == ordinal || !Claims(title[:start], title[start:]) {
			return title[start:r.tokens[last].end]
		}
	}
	return ""
}
