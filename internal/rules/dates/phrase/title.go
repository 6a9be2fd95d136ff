package phrase

import (
	"slices"
	"strings"
)

// isTelling is false of what is as likely a word of a title, when it is all that there is: "movie night", "do it now".
func (t token) isTelling() bool {
	return !t.isHoliday && !t.is("now", "weekend", "the", ",", "and") && !t.is(partsOfDay...)
}

// isDateWord is true of what is seldom anything but a part of a date.
func isDateWord(tokens []token, at int) bool {
	p := parser{tokens: tokens, at: at}
	each, before, after := p.peek(0), p.peek(-1), p.peek(1)
	isCount := func(t token) bool { return (t.kind == number || t.kind == ordinal) && !t.isSpelt }
	switch {
	case each.isHoliday:
		return false
	case each.is("every", "every!"):
		return after.kind != other && after.start > each.start
	case each.is(weekdays...), each.is("today", "tomorrow", "yesterday", "tonight", "noon", "midnight"):
		return !each.isPlural && (!each.isSpelt || each.end-each.start > len("sun"))
	case each.is(months...):
		return isCount(before) || isCount(after)
	case each.is("am", "pm"):
		return before.kind == number || before.kind == digits
	case each.kind == digits:
		return strings.Contains(each.word, ":") || strings.Contains(each.word, "/") || len(each.word) >= len("1.1.27")
	default:
		return each.is("next") && after.is(units...)
	}
}

// LeadsIn reports whether a title ends in words that a phrase after them is only the rest of.
func LeadsIn(title string) bool {
	tokens := tokenize(title, Dialect{IsTyped: true})
	p := parser{tokens: tokens, at: len(tokens)}
	if p.peek(-1).is(",") {
		p.at--
	}
	last, before := p.peek(-1), p.peek(-2)
	joins := last.is("to", "and") || last.word == "or"
	left := Unread(title)
	switch {
	case left != "" && strings.HasSuffix(strings.TrimSuffix(title, ","), strings.TrimSuffix(left, ",")),
		slices.ContainsFunc(tokens, func(t token) bool { return t.is("every", "every!") && isDateWord(tokens, slices.Index(tokens, t)) }),
		last.is("every", "until", "next", "this", "before", "after", "except", "other", "plus"), last.word == "last",
		last.is("from") && last.isSpelt, slices.Contains([]string{"since", "between", "past", "half"}, last.word),
		last.is(units...) && before.kind == number && p.peek(-3).is("in"):
		return true
	default:
		return joins && (before.kind == number || isDateWord(tokens, p.at-2))
	}
}

// Claims reports whether a title ends in a word that makes the next one a part of it: "the sun", "Ann's 21st", "slides for Monday".
func Claims(title, next string) bool {
	words, following := strings.Fields(title), tokenize(next, Dialect{IsTyped: true})
	if len(words) == 0 || len(following) > 0 && following[0].is("at", "on", "in", "due", "for", "from", "{") {
		return false
	}
	last := fold(words[len(words)-1])
	return strings.HasSuffix(last, "'s") || slices.Contains(strings.Fields("the a an my our your his her their for about of with black good easter"), last)
}

// Unread returns the last stretch of a title that looks like a date, or "". Words in quotes are meant as they are.
func Unread(title string) string {
	tokens := tokenize(title, Dialect{IsTyped: true})
	for at := range slices.Backward(tokens) {
		if !isDateWord(tokens, at) || strings.Count(title[:tokens[at].start], `"`)%2 == 1 {
			continue
		}
		first, last := at, at
		for first > 0 && tokens[first-1].kind != other && !tokens[first-1].is("the", "for", "of") {
			first--
		}
		for last+1 < len(tokens) && tokens[last+1].kind != other {
			last++
		}
		if last == len(tokens)-1 || !Claims(title[:tokens[first].start], title[tokens[first].start:]) {
			return title[tokens[first].start:tokens[last].end]
		}
	}
	return ""
}
