package taskquery

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"beryl/internal/rules/dates"
	"beryl/internal/rules/taskline"
)

// Task is one that a query can find.
type Task struct {
	// Box is its line, and Title, Tags and the days are as Beryl has them.
	Box, Title           string
	Tags                 []string
	Due, Scheduled, Done string
	Repeats, IsNested    bool
	// Spell gives the line that a task without one would have. Few queries need that, and it is slow.
	Spell func() string
	// Path is empty for a task that is no line. Place orders those that are otherwise equal.
	Path    Path
	Heading string
	Place   int

	line  *taskline.Line
	ranks []string
}

func (t *Task) box() string {
	if t.Box == "" {
		t.Box = t.Spell()
	}
	return t.Box
}

// Path is the titles from the top down to a note.
type Path []string

// part returns what the plugin calls by a name, or "".
func (p Path) part(name string) string {
	if len(p) == 0 {
		return ""
	}
	folders, title := p[:len(p)-1], p[len(p)-1]
	switch name {
	case "path":
		return strings.Join(p, "/") + ".md"
	case "pathWithoutExtension":
		return strings.Join(p, "/")
	case "folder":
		return strings.Join(folders, "/") + "/"
	case "root":
		return strings.Join(folders[:min(1, len(folders))], "/") + "/"
	case "filename":
		return title + ".md"
	case "filenameWithoutExtension":
		return title
	default:
		return ""
	}
}

// read is put off, since most tasks are passed over by their other values.
func (t *Task) read() *taskline.Line {
	if t.line == nil {
		t.line = new(taskline.Read(t.box()))
	}
	return t.line
}

// days returns the days that it has under a name. It happens on three, and those are in order.
func (t *Task) days(name string) []string {
	var days []string
	switch name {
	case "due":
		days = []string{t.Due}
	case "scheduled":
		days = []string{t.Scheduled}
	case "done":
		if t.statusType() != "CANCELLED" {
			days = []string{t.Done}
		}
	case "happens":
		days = slices.Sorted(slices.Values([]string{t.Due, t.Scheduled, t.read().Day(taskline.Start)}))
	default:
		days = []string{t.read().Day(taskline.Name(name))}
	}
	return slices.DeleteFunc(days, func(day string) bool { return day == "" })
}

// statusTypes are in the plugin's order, and statusNames are those of its own statuses.
var (
	statusTypes = []string{"IN_PROGRESS", "TODO", "ON_HOLD", "DONE", "CANCELLED", "NON_TASK"}
	statusNames = map[string]string{"IN_PROGRESS": "In Progress", "TODO": "Todo", "DONE": "Done", "CANCELLED": "Cancelled"}
)

func (t *Task) statusType() string {
	if t.Box == "" && t.Done == "" {
		return "TODO"
	}
	return cmp.Or(map[byte]string{'/': "IN_PROGRESS", 'x': "DONE", 'X': "DONE", '-': "CANCELLED"}[t.box()[len("[")]], "TODO")
}

func (t *Task) isDone() bool { return t.statusType() == "DONE" || t.statusType() == "CANCELLED" }

// priorities are in falling order, and weights are their parts in urgency.
var (
	priorities = []string{"highest", "high", "medium", "none", "low", "lowest"}
	weights    = []float64{9, 6, 3.9, 1.95, 0, -1.8}
)

func (t *Task) priority() int {
	field, _ := t.read().Field(taskline.Priority)
	if at := slices.Index(priorities, field.Value); at >= 0 {
		return at
	}
	return slices.Index(priorities, "none")
}

// urgency is by the plugin's formula.
func (t *Task) urgency(today time.Time) float64 {
	urgency, now := weights[t.priority()], today.Format(time.DateOnly)
	if due := dates.Day(t.Due); due != nil {
		overdue := min(7, max(-14, today.Sub(*due).Hours()/24))
		urgency += 12 * ((overdue+14)*0.8/21 + 0.2)
	}
	if t.Scheduled != "" && t.Scheduled <= now {
		urgency += 5
	}
	if t.read().Day(taskline.Start) > now {
		urgency -= 3
	}
	return urgency
}

// texts returns what a filter on a text looks at, or false for an unknown name.
func (t *Task) texts(name string) ([]string, bool) {
	switch name {
	case "description":
		return []string{strings.Join(append([]string{t.Title}, t.hashTags()...), " ")}, true
	case "tag", "tags":
		return t.hashTags(), true
	case "heading":
		return []string{t.Heading}, true
	case "status.name":
		return []string{statusNames[t.statusType()]}, true
	case "recurrence":
		field, _ := t.read().Field(taskline.Repeat)
		return []string{field.Value}, true
	default:
		return []string{t.Path.part(name)}, slices.Contains([]string{"path", "folder", "root", "filename"}, name)
	}
}

func (t *Task) hashTags() (tags []string) {
	for _, name := range t.Tags {
		tags = append(tags, "#"+name)
	}
	return tags
}
