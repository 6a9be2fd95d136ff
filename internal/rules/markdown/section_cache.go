package markdown

import (
	"slices"
	"sort"
	"strings"
)

// SectionCache is Sections for a text that is edited again and again. It parses only from the heading before a change to the one after it.
type SectionCache struct {
	text     string
	sections []Section
}

// Of returns what Sections would.
func (c *SectionCache) Of(text string) []Section {
	sections := c.afterChange(text)
	if sections == nil {
		sections = Sections(text)
	}
	c.text, c.sections = text, sections
	return sections
}

// afterChange returns nil if the change may reach further than its own part.
func (c *SectionCache) afterChange(text string) []Section {
	shared, grown := min(len(text), len(c.text)), len(text)-len(c.text)
	head := longestWhile(shared, func(from, to int) bool { return text[from:to] == c.text[from:to] })
	tail := longestWhile(shared-head, func(from, to int) bool {
		return text[len(text)-to:len(text)-from] == c.text[len(c.text)-to:len(c.text)-from]
	})
	first := sort.Search(len(c.sections), func(i int) bool { return c.sections[i].Content >= head }) - 1
	last := sort.Search(len(c.sections), func(i int) bool { return c.sections[i].Start > len(c.text)-tail })
	if first < 0 || FrontmatterOf(text) != FrontmatterOf(c.text) {
		return nil
	}
	start, end := c.sections[first].Start, len(c.text)
	if last < len(c.sections) {
		end = c.sections[last].Content
	}
	if strings.Contains(c.text[start:end], "$$") || strings.Contains(text[start:end+grown], "$$") { // whether math opens depends on all that follows
		return nil
	}
	fresh := headingsIn(text[:end+grown], start)
	if last < len(c.sections) && (len(fresh) == 0 || fresh[len(fresh)-1].Content != end+grown) {
		return nil
	}
	sections := slices.Concat(c.sections[:first], fresh, c.sections[min(last+1, len(c.sections)):])
	for i := first + len(fresh); i < len(sections); i++ {
		sections[i].Start, sections[i].Content = sections[i].Start+grown, sections[i].Content+grown
	}
	return withEnds(sections, len(text))
}

// longestWhile returns how many bytes match, of at most so many.
func longestWhile(most int, match func(from, to int) bool) (length int) {
	for step := 4096; step > 0; step /= 8 {
		for length+step <= most && match(length, length+step) {
			length += step
		}
	}
	return length
}
