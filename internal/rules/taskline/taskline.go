// Package taskline finds the fields that Obsidian's Tasks plugin writes in a checkbox's line, as emoji or in Dataview's form.
package taskline

import (
	"regexp"
	"slices"
	"strings"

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

// Field is one field of a line.
type Field struct {
	Name Name
	// Value is a priority's name, or a date without a link's brackets. Text is the whole field as written.
	Value, Text string
}

// Line is the text after a checkbox, taken apart.
type Line struct {
	// Title is without fields, comments, a block id, and the tags at either end.
	Title  string
	Tags   []string
	Fields []Field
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
	inLink = regexp.MustCompile(`^\[\[([^\]|]*)[^\]]*\]\]`)
)

// Read takes a line apart. Dates and repeats count anywhere in it. Other emoji are fields only near its end, where the plugin reads them.
func Read(text string) Line {
	var line Line
	rest, isAtEnd := "", true
	found, end := field.FindAllStringSubmatchIndex(text, -1), len(text)
	for _, at := range slices.Backward(found) {
		groups := groupsOf(text, at)
		isAtEnd = isAtEnd && !slices.ContainsFunc(strings.Fields(text[at[1]:end]), func(word string) bool { return !isTag(word) })
		next := fieldOf(groups, text[at[0]:at[1]])
		isTaken := next.Name != "" && (isAtEnd || groups["key"] != "" || next.Name != Priority && next.Name != Other)
		if isTaken {
			line.Fields = slices.Insert(line.Fields, 0, next)
		}
		if rest = text[at[1]:end] + rest; groups["hidden"] == "" && (!isTaken || groups["stray"] != "") {
			rest, isAtEnd = text[at[0]:at[1]]+rest, false
		} else {
			rest = " " + rest
		}
		end = at[0]
	}
	rest = text[:end] + rest
	words := strings.Fields(rest)
	for len(words) > 1 && isTag(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) > 1 && isTag(words[0]) { // as a rule the plugin's global filter
		words = words[1:]
	}
	line.Title, line.Tags = strings.Join(words, " "), markdown.Scan(strings.TrimSpace(rest)).Tags
	return line
}

func isTag(word string) bool {
	return strings.HasPrefix(word, "#") && slices.Equal(markdown.Scan(word).Tags, []string{word[1:]})
}

func groupsOf(text string, at []int) map[string]string {
	groups := map[string]string{}
	for i, name := range field.SubexpNames() {
		if name != "" && at[2*i] >= 0 {
			groups[name] = text[at[2*i]:at[2*i+1]]
		}
	}
	return groups
}

func fieldOf(groups map[string]string, text string) Field {
	found := Field{Name: signs[groups["sign"]+groups["stray"]], Value: inLink.ReplaceAllString(groups["value"], "$1"), Text: text}
	switch key := groups["key"]; {
	case groups["priority"] != "":
		found.Name, found.Value = Priority, priorities[groups["priority"]]
	case key == "id" || key == "dependsOn" || key == "onCompletion":
		found.Name = Other
	case key != "":
		found.Name = Name(key)
	}
	return found
}
