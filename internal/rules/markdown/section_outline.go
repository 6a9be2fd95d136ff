package markdown

import (
	"slices"

	"beryl/gen/model"
)

const longestOutline = 150

// Outline lists headings. Of too many it drops the deepest, and then those before an offset.
func Outline(sections []Section, from int) []model.OutlineEntry {
	const enough = 10 // fewer would be a title and little else
	for deepest := 5; len(sections) > longestOutline && deepest > 0; deepest-- {
		fewer := slices.DeleteFunc(slices.Clone(sections), func(section Section) bool { return section.Level > deepest })
		if len(fewer) < enough {
			break
		}
		sections = fewer
	}
	for len(sections) > longestOutline && sections[0].Start < from {
		sections = sections[1:]
	}
	var outline []model.OutlineEntry
	for _, section := range sections[:min(len(sections), longestOutline)] {
		outline = append(outline, model.OutlineEntry{Level: section.Level, Heading: section.Heading, Bytes: section.End - section.Start})
	}
	return outline
}
