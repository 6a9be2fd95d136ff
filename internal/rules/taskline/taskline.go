// Package taskline reads and rewrites a checkbox's line, with the fields of Obsidian's Tasks plugin as emoji or in Dataview's form.
//
// A box is such a line from its checkbox on, as in "[x] Pay rent".
package taskline

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"beryl/internal/rules/markdown"
)

// Name is a field's key in Dataview's form.
type Name string

// The fields. Other is those that Beryl only keeps: id, dependsOn and onCompletion.
const (
	Due       Name = "due"
	Scheduled Name = "scheduled"
	Start     Name = "start"
	Created   Name = "created"
	Done      Name = "completion"
	Cancelled Name = "cancelled"
	Priority  Name = "priority"
	Repeat    Name = "repeat"
	Other     Name = "other"
)

// span is a stretch of a box.
type span struct{ start, end int }

// Field is one field of a line.
type Field struct {
	Name Name
	// Value is a priority's name, or a date without a link's brackets. Text is the whole field as written.
	Value, Text string

	span
	value span
	// isStray is true of a sign before something that is no date. It stays in the title.
	isStray, isDataview bool
}

// Line is a box, taken apart.
type Line struct {
	Box string
	// Mark is the character between the brackets.
	Mark   string
	Fields []Field

	// title is the words without fields, comments, a block id and the tags at either end, which are outerTags.
	title, outerTags []span
	// end is where a field can be added: before a block id or a comment that is not closed.
	end int
}

var (
	signs = map[string]Name{
		"📅": Due, "📆": Due, "🗓": Due, "⏳": Scheduled, "⌛": Scheduled, "🛫": Start, "➕": Created, "✅": Done, "❌": Cancelled,
		"🔁": Repeat, "🆔": Other, "⛔": Other, "🏁": Other,
	}
	priorities = map[string]string{"🔺": "highest", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "lowest"}
)

const (
	emojiStyle = "\ufe0f?[ \u00a0]*"
	keys       = `due|scheduled|start|created|completion|cancelled|priority|repeat|id|dependsOn|onCompletion`
	isoDay     = `\d{4}-\d+-\d+`
)

var (
	// A match with no group is code or a link, in which there is no field.
	field = regexp.MustCompile("`[^`]*`" + `|\[\[[^\]]*\]\]` +
		`|(?P<hidden>%%.*?(?:%%|$)|<!--.*?(?:-->|$)| \^[a-zA-Z0-9-]+$)` +
		`|[\[(] *(?P<key>` + keys + `):: *(?P<value>\[\[[^\]]*\]\]|[^\])]*?) *[\])](?: *,)?` +
		`|(?P<sign>[📅📆🗓⏳⌛🛫➕✅❌])` + emojiStyle + `(?P<value>(?:\[\[` + isoDay + `(?:\|[^\]]*)?\]\]|` + isoDay + `)(?:[ T]\d\d?:\d\d(?: ?(?i:[ap]m)\b)?)?)` +
		`|(?P<sign>🔁)` + emojiStyle + `(?P<value>[a-zA-Z0-9](?:[a-zA-Z0-9, !:./&@-]*[a-zA-Z0-9])?)` +
		`|(?P<sign>[🆔⛔🏁])` + emojiStyle + `(?P<value>[\w-]+(?: *, *[\w-]+)*)` +
		`|(?P<priority>[🔺⏫🔼🔽⏬])` + "\ufe0f?" +
		`|(?P<stray>[📅📆🗓⏳⌛🛫])` + emojiStyle + `(?P<value>(?:\{\{|<%|\d|(?i:today|tomorrow|next |mon|tue|wed|thu|fri|sat|sun))\S*)`)
	closedComment = regexp.MustCompile(`^%%.*%%$|-->$`)
	inLink        = regexp.MustCompile(`^\[\[([^\]|]*)[^\]]*\]\]`)
)

// Read takes a box apart. Dates and repeats count anywhere in it. Other emoji are fields only near its end, where the plugin reads them.
func Read(box string) Line {
	_, size := utf8.DecodeRuneInString(box[len("["):])
	line := Line{Box: box, Mark: box[len("["):][:size], end: len(box)}
	words := []byte(box) // with all else blanked out
	blank := func(part span) { copy(words[part.start:part.end], strings.Repeat(" ", part.end-part.start)) }
	blank(span{0, size + len("[]")})
	var found [][]int
	if mayHaveFields(box) || strings.ContainsAny(box, "%<^") {
		found = field.FindAllSubmatchIndex(words, -1)
	}
	isAtEnd, end := true, len(box)
	for _, at := range slices.Backward(found) {
		isAtEnd = isAtEnd && !slices.ContainsFunc(strings.Fields(box[at[1]:end]), func(word string) bool { return !isTag(word) })
		next, hidden := fieldAt(box, at)
		isTaken := next.Name != "" && (isAtEnd || next.isDataview || next.Name != Priority && next.Name != Other)
		if isTaken {
			line.Fields = append(line.Fields, next)
		}
		if hidden != "" && !closedComment.MatchString(hidden) {
			line.end = len(strings.TrimRight(box[:at[0]], " "))
		}
		if end = at[0]; hidden != "" || isTaken && !next.isStray {
			blank(next.span)
		} else {
			isAtEnd = false
		}
	}
	slices.Reverse(line.Fields)
	line.findTitle(string(words))
	return line
}

// mayHaveFields is quicker than the pattern.
func mayHaveFields(box string) bool {
	return strings.Contains(box, "::") || strings.ContainsAny(box, "📅📆🗓⏳⌛🛫➕✅❌🔁🆔⛔🏁🔺⏫🔼🔽⏬")
}

func (l *Line) findTitle(words string) {
	at := 0
	for word := range strings.FieldsSeq(words) {
		at += strings.Index(words[at:], word) + len(word)
		l.title = append(l.title, span{at - len(word), at})
	}
	last := len(l.title)
	for last > 1 && isTag(l.text(l.title[last-1])) {
		last--
	}
	l.title, l.outerTags = l.title[:last], slices.Clone(l.title[last:])
	if len(l.title) > 1 && isTag(l.text(l.title[0])) { // as a rule the plugin's global filter
		l.title, l.outerTags = l.title[1:], slices.Insert(l.outerTags, 0, l.title[0])
	}
}

func (l Line) text(part span) string { return l.Box[part.start:part.end] }

func (l Line) words(parts []span) (words []string) {
	for _, part := range parts {
		words = append(words, l.text(part))
	}
	return words
}

// Field returns the first field of a name.
func (l Line) Field(name Name) (found Field, has bool) {
	at := slices.IndexFunc(l.Fields, func(each Field) bool { return each.Name == name && !each.isStray })
	if at < 0 {
		return found, false
	}
	return l.Fields[at], true
}

func isTag(word string) bool { return strings.HasPrefix(word, "#") && markdown.IsTag(word[1:]) }

// fieldAt returns what the pattern has matched: a field, a comment or block id, or neither.
func fieldAt(box string, at []int) (found Field, hidden string) {
	found.span = span{at[0], at[1]}
	found.Text = box[at[0]:at[1]]
	for i, group := range field.SubexpNames() {
		if group == "" || at[2*i] < 0 {
			continue
		}
		switch text := box[at[2*i]:at[2*i+1]]; group {
		case "hidden":
			hidden = text
		case "key":
			if found.Name, found.isDataview = Name(text), true; text == "id" || text == "dependsOn" || text == "onCompletion" {
				found.Name = Other
			}
		case "sign", "stray":
			found.Name, found.isStray = signs[text], group == "stray"
		case "priority":
			found.Name, found.Value, found.value = Priority, priorities[text], found.span
		case "value":
			if found.Value, found.value = text, (span{at[2*i], at[2*i+1]}); strings.HasPrefix(text, "[[") {
				found.Value = inLink.ReplaceAllString(text, "$1")
			}
		}
	}
	return found, hidden
}
