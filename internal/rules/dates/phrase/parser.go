package phrase

import (
	"slices"
	"time"
)

// parser reads tokens from left to right. Each of its rules reports whether it matched, and may
// leave the position anywhere if it did not; try puts that back.
type parser struct {
	Dialect
	tokens []token
	at     int
	// failure is set by a rule that has recognised its words and found them wrong.
	failure error

	now, today time.Time
	// floor is the first day that a name such as "March 1" can mean.
	floor time.Time
	// looksBack is true if such a day may also lie in the last few months.
	looksBack bool

	when When
	// times and partOfDay wait for each other, since "evening" decides what "at 7" is.
	times     []span
	partOfDay string
	// uses24Hours is true once an hour past 12 has been read.
	uses24Hours bool
	// draft is nil unless the phrase is a repeat.
	draft *draft
}

func (p *parser) try(rule func() bool) bool {
	start := p.at
	if p.failure == nil && rule() {
		return true
	}
	p.at = start
	return false
}

func (p *parser) fail(why error) bool {
	p.failure = why
	return false
}

// peek returns the token so many ahead, or the zero token.
func (p *parser) peek(ahead int) token {
	if at := p.at + ahead; at >= 0 && at < len(p.tokens) {
		return p.tokens[at]
	}
	return token{}
}

// take takes the next token if it is one of some words.
func (p *parser) take(words ...string) bool {
	is := p.peek(0).is(words...)
	if is {
		p.at++
	}
	return is
}

// takeAll takes the next tokens if they are some words in order.
func (p *parser) takeAll(words ...string) bool {
	return p.try(func() bool { return !slices.ContainsFunc(words, func(word string) bool { return !p.take(word) }) })
}

// skip takes any run of some words.
func (p *parser) skip(words ...string) {
	for p.take(words...) {
	}
}

// takeOneOf takes the next token if it is in a list, and returns its place there.
func (p *parser) takeOneOf(list []string) (int, bool) {
	at := slices.Index(list, p.peek(0).word)
	return at, at >= 0 && p.take(list[at])
}

// takeKind takes the next token if it is of one of some kinds.
func (p *parser) takeKind(kinds ...kind) (token, bool) {
	next := p.peek(0)
	is := slices.Contains(kinds, next.kind)
	if is {
		p.at++
	}
	return next, is
}
