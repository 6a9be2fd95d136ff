package taskline

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"beryl/internal/base/fault"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/tag"
)

// Rewrite gives a box those of a task's values that have changed, in the form that its fields have, and touches nothing else.
// A Repeat must be in the plugin's words.
func Rewrite(box string, from, to Values) (string, error) {
	line := Read(box)
	has := line.Values()
	isNew := func(from, has, to any) bool { return to != from && to != has }
	if isNew(from.Title, has.Title, to.Title) {
		renamed := line.withTitle(strings.Join(strings.Fields(to.Title), " "))
		if commentMarks.MatchString(to.Title) || len(renamed.title)+len(renamed.outerTags) != len(strings.Fields(to.Title))+len(line.outerTags) || renamed.trueFields() != line.trueFields() {
			return box, fault.Invalid("title", "goes into a line of a note, where a part of it would be read as a date, a priority, a comment or a block reference, "+
				"or would take in the line's own. Leave that out, and set dates in their own fields.")
		}
		line = renamed
	}
	line = line.withTags(from.Tags, to.Tags)
	if isNew(from.Priority, has.Priority, to.Priority) {
		line = line.with(Priority, strings.TrimPrefix(levels[to.Priority], levels[0]))
	}
	if isNew(from.Repeat, has.Repeat, to.Repeat) {
		line = line.with(Repeat, to.Repeat)
	}
	if isNew(from.Due, has.Due, to.Due) {
		line = line.withDay(Due, to.Due)
	}
	// A new deadline or repeat can change which field is the schedule.
	name, now := line.scheduledBy(), line.Values()
	if _, clock := line.moment(name); clock != "" && isNew(from.Scheduled+from.Clock, now.Scheduled+clock, to.Scheduled+to.Clock) {
		line = line.with(name, strings.TrimSpace(to.Scheduled+" "+to.Clock))
	} else if to.Scheduled != now.Scheduled && (to.Scheduled != from.Scheduled || now.Scheduled != has.Scheduled) {
		line = line.withDay(name, to.Scheduled)
	}
	if isToggled := isNew(from.IsDone, has.IsDone, to.IsDone); isToggled && to.IsDone {
		line = line.marked("x").withDay(Done, to.DoneOn)
	} else if isToggled {
		line = line.marked(" ").with(Cancelled, "").with(Done, "")
	}
	return line.Box, nil
}

func (l Line) trueFields() int {
	return len(slices.DeleteFunc(slices.Clone(l.Fields), func(each Field) bool { return each.isStray }))
}

var commentMarks = regexp.MustCompile(`%%|<!--|-->`)

func (l Line) replaced(part span, text string) Line {
	return Read(l.Box[:part.start] + text + l.Box[part.end:])
}

// removed takes the spaces before a part along.
func (l Line) removed(part span) Line {
	if kept := len(strings.TrimRight(l.Box[:part.start], " \t")); kept > len(l.Mark)+len("[]") {
		return l.replaced(span{kept, part.end}, "")
	}
	return l.replaced(span{part.start, len(l.Box) - len(strings.TrimLeft(l.Box[part.end:], " "))}, "")
}

func (l Line) marked(mark string) Line {
	return l.replaced(span{len("["), len("[") + len(l.Mark)}, mark)
}

// withTitle puts the title where the old one starts. Fields in the midst of that come after it.
func (l Line) withTitle(title string) Line {
	if len(l.title) == 0 {
		return l.replaced(span{len(l.Mark) + len("[]"), len(l.Mark) + len("[]")}, " "+title)
	}
	box, run := l.Box, l.title[len(l.title)-1]
	for _, word := range slices.Backward(l.title[:len(l.title)-1]) {
		if strings.TrimSpace(box[word.end:run.start]) != "" {
			box, run.end = strings.TrimRight(box[:run.start], " ")+box[run.end:], word.end
		}
		run.start = word.start
	}
	return Read(box[:run.start] + title + box[run.end:])
}

// HasTag reports whether the line has a tag, or one that is nested in it.
func (l Line) HasTag(name string) bool {
	remove := tag.Renamer(name, "")
	return slices.ContainsFunc(l.words(slices.Concat(l.title, l.outerTags)), func(word string) bool {
		return word[0] == '#' && remove(strings.TrimRight(word[1:], ".,;:!?)")) == ""
	})
}

// withTags leaves out a tag that a text cannot spell.
func (l Line) withTags(from, to []string) Line {
	lacks := func(tags []string, name string) bool {
		return len(tag.Union(tags, []string{name})) > len(tag.Union(tags))
	}
	for i := len(l.outerTags) - 1; i >= 0; i-- {
		if i < len(l.outerTags) && lacks(to, l.text(l.outerTags[i])) && !lacks(from, l.text(l.outerTags[i])) {
			l = l.removed(l.outerTags[i])
		}
	}
	for _, name := range to {
		if lacks(from, name) && markdown.IsTag(name) && lacks(tag.Union(l.Values().Tags, markdown.Scan(l.Title()).Tags), name) {
			l = l.tagged(name)
		}
	}
	return l
}

// tagged adds a tag after the last word, and so before the fields.
func (l Line) tagged(name string) Line {
	at := len(l.Mark) + len("[]")
	for _, word := range slices.Concat(l.title, l.outerTags) {
		at = max(at, word.end)
	}
	return l.replaced(span{at, at}, " #"+name)
}

func (l Line) without(isUnwanted func(Field) bool) Line {
	for {
		at := slices.IndexFunc(l.Fields, func(each Field) bool { return !each.isStray && isUnwanted(each) })
		if at < 0 {
			return l
		}
		l = l.removed(l.Fields[at].span)
	}
}

var anyDay = regexp.MustCompile(isoDay)

// withDay keeps a link's brackets and a time.
func (l Line) withDay(name Name, day string) Line {
	if old, has := l.Field(name); has && day != "" && anyDay.MatchString(l.text(old.value)) {
		return l.replaced(old.value, anyDay.ReplaceAllLiteralString(l.text(old.value), day))
	}
	return l.with(name, day)
}

// order is that in which the plugin writes fields, and written has the signs that it uses.
var (
	order   = []Name{Other, Priority, Repeat, Created, Start, Scheduled, Due, Cancelled, Done}
	written = map[string]string{
		string(Repeat): "🔁", string(Start): "🛫", string(Scheduled): "⏳", string(Due): "📅", string(Done): "✅", "highest": "🔺", "high": "⏫", "medium": "🔼",
	}
)

// with sets a field, or for an empty value removes it.
func (l Line) with(name Name, value string) Line {
	old, has := l.Field(name)
	switch {
	case value == "":
		return l.without(func(each Field) bool { return each.Name == name })
	case has && name == Priority && !old.isDataview:
		return l.replaced(old.value, written[value])
	case has:
		return l.replaced(old.value, value)
	}
	text := " " + written[string(name)] + " " + value
	if slices.ContainsFunc(l.Fields, func(each Field) bool { return each.isDataview }) {
		text = fmt.Sprintf("  [%s:: %s]", name, value)
	} else if name == Priority {
		text = " " + written[value]
	}
	at := l.end
	for _, later := range slices.Backward(l.Fields) {
		if !later.isStray && later.end <= at && strings.TrimSpace(l.Box[later.end:at]) == "" && slices.Index(order, later.Name) > slices.Index(order, name) {
			at = len(strings.TrimRight(l.Box[:later.start], " "))
		}
	}
	return l.replaced(span{at, at}, text)
}
