package obsidian

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/repeat"
	"beryl/internal/rules/markdown"
	"beryl/internal/transfer/importer"
)

// The Tasks plugin reads its fields from the end of a line, in any order, with tags among them.
const emojiStyle = "\ufe0f?"

var (
	priorityAtEnd = regexp.MustCompile(`(🔺|⏫|🔼|🔽|⏬)` + emojiStyle + `$`)
	dateAtEnd     = regexp.MustCompile(`(⏳|⌛|📅|📆|🗓|🛫|➕|✅|❌)` + emojiStyle + ` *(\d{4}-\d\d-\d\d)$`)
	repeatAtEnd   = regexp.MustCompile(`🔁` + emojiStyle + ` *([a-zA-Z0-9][a-zA-Z0-9, !:]*)$`)
	otherAtEnd    = regexp.MustCompile(`(?:🆔|⛔|🏁)` + emojiStyle + ` *[\w-]+(?: *, *[\w-]+)*$`)
	blockAtEnd    = regexp.MustCompile(` \^[a-zA-Z0-9-]+$`)

	priorities = map[string]int{"🔺": 3, "⏫": 2, "🔼": 1}
)

// mostFields is how many the plugin reads.
const mostFields = 20

// lineReader makes a task of one line.
type lineReader struct {
	rest   string
	zone   *time.Location
	task   model.ExportedTask
	closed *time.Time
	// extras have no field in Beryl, and doubts were not understood.
	extras, doubts []string
}

// readTaskLine takes when the line was last written, which is when a task with no date for it was done.
func readTaskLine(line markdown.TaskLine, zone *time.Location, written time.Time) (task model.ExportedTask, doubts []string) {
	r := lineReader{rest: blockAtEnd.ReplaceAllString(line.Text, ""), zone: zone}
	r.task.Tags = markdown.Scan(line.Text).Tags
	for taken := 0; taken < mostFields && r.takeField(); taken++ {
		r.rest = strings.TrimSpace(r.rest)
	}
	if first, rest, _ := strings.Cut(r.rest, " "); r.isTag(first) { // as a rule the plugin's global filter
		r.rest = rest
	}
	r.task.Title = cmp.Or(strings.TrimSpace(r.rest), line.Text)
	switch line.Mark {
	case "-":
		r.task.Tags = append(r.task.Tags, "cancelled")
		fallthrough
	case "x", "X":
		r.task.CompletedAt = cmp.Or(r.closed, &written)
	case " ":
	default:
		r.extras = append(r.extras, "Status: `["+line.Mark+"]`")
	}
	r.checkRepeat()
	slices.Reverse(r.extras)
	r.task.Notes = optional.UnlessZero(importer.Paragraphs(r.extras...))
	return r.task, r.doubts
}

func (r *lineReader) isTag(word string) bool {
	name, marked := strings.CutPrefix(word, "#")
	return marked && slices.Contains(r.task.Tags, name)
}

func (r *lineReader) takeField() bool {
	var found []string
	matches := func(pattern *regexp.Regexp) bool {
		found = pattern.FindStringSubmatch(r.rest)
		return found != nil
	}
	switch last := r.rest[strings.LastIndex(r.rest, " ")+1:]; {
	case matches(priorityAtEnd):
		if r.task.Priority = optional.UnlessZero(priorities[found[1]]); r.task.Priority == nil {
			r.extras = append(r.extras, "Priority: "+found[1])
		}
	case matches(dateAtEnd):
		r.takeDate(found[0], found[1], found[2])
	case matches(repeatAtEnd):
		r.task.Repeat = &found[1]
	case matches(otherAtEnd):
		r.extras = append(r.extras, found[0])
	case r.isTag(last):
		found = []string{last}
	default:
		return false
	}
	r.rest = strings.TrimSuffix(r.rest, found[0])
	return true
}

func (r *lineReader) takeDate(field, sign, text string) {
	day := dates.Day(text)
	if day == nil {
		r.doubts = append(r.doubts, "No such date: "+field)
		return
	}
	start, _ := dates.Span(*day, r.zone)
	switch sign {
	case "⏳", "⌛":
		r.task.ScheduledAt = &text
	case "➕":
		r.task.CreatedAt = &start
	case "✅", "❌":
		r.closed = &start
	case "🛫":
		r.extras = append(r.extras, "Start: "+text)
	default:
		r.task.DueOn = &text
	}
}

// checkRepeat keeps a rule that Beryl can follow. The plugin's rules give the deadline, if a task has one.
func (r *lineReader) checkRepeat() {
	if r.task.Repeat == nil {
		return
	}
	place := model.SeriesPlace{Zone: r.zone.String(), OnDue: optional.UnlessZero(r.task.DueOn != nil)}
	dates := repeat.Dates{DueOn: dates.Day(optional.Or("", r.task.DueOn)), ScheduledOn: dates.Day(optional.Or("", r.task.ScheduledAt))}
	if _, _, err := repeat.Resume(*r.task.Repeat, dates, place); err != nil || len(*r.task.Repeat) > limit.Title.Max {
		r.task.Repeat, r.doubts = nil, append(r.doubts, "Repeats: "+*r.task.Repeat)
		return
	}
	r.task.Series = &place
}
