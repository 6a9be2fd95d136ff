// Package taskquery runs the queries of Obsidian's Tasks plugin: its filters, sorting, grouping and limits, but not its JavaScript.
package taskquery

import (
	"cmp"
	"context"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"beryl/internal/base/fault"
)

// Query is a block that has been read.
type Query struct {
	// OnlyOpen is true if no task that is done can match.
	OnlyOpen bool

	today            time.Time
	filters          []filter
	sorts, groups    []ordering
	most, mostInEach int
}

type filter func(*Task) bool

type ordering struct {
	name string
	// direction is -1 in reverse, and otherwise 1.
	direction int
}

var (
	placeholder = regexp.MustCompile(`\{\{ *query\.file\.(\w+) *\}\}`)
	comment     = regexp.MustCompile(`\{\{!.*?\}\}`)
	layout      = regexp.MustCompile(`(?i)^(?:#.*|(?:hide|show) .+|(?:short|full)(?: mode)?|explain|ignore global query|)$`)
	limiting    = regexp.MustCompile(`(?i)^limit (groups )?(?:to )?(\d+)(?: tasks?)?$`)
	arranging   = regexp.MustCompile(`(?i)^(sort|group) by ([\w.]+)( reverse)?$`)
)

// Read refuses a block with a line that it does not understand. global goes before it unless it says otherwise, and file is the note that it is in.
func Read(source, global string, file Path, today time.Time) (*Query, error) {
	q := &Query{today: today, most: math.MaxInt, mostInEach: math.MaxInt}
	lines := linesOf(source)
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.EqualFold(line, "ignore global query") }) {
		lines = append(linesOf(global), lines...)
	}
	for _, written := range lines {
		line := placeholder.ReplaceAllStringFunc(written, func(found string) string {
			return cmp.Or(file.part(placeholder.FindStringSubmatch(found)[1]), found)
		})
		if line = strings.TrimSpace(comment.ReplaceAllString(line, "")); !layout.MatchString(line) && (strings.Contains(line, "{{") || !q.take(line)) {
			return nil, fault.Invalid("source", "has a line that Beryl does not understand: %s", fault.Excerpt(written))
		}
	}
	for _, name := range []string{"status.type", "urgency", "due", "priority", "path"} {
		q.sorts = append(q.sorts, ordering{name, 1})
	}
	return q, nil
}

// linesOf joins a line that ends in a backslash to the next.
func linesOf(source string) (lines []string) {
	for line := range strings.Lines(continuation.ReplaceAllString(source, " ")) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

var continuation = regexp.MustCompile(`[ \t]*\\\r?\n[ \t]*`)

func (q *Query) take(line string) (isUnderstood bool) {
	if found := limiting.FindStringSubmatch(line); found != nil {
		most, err := strconv.Atoi(found[2])
		if found[1] == "" {
			q.most = most
		} else {
			q.mostInEach = most
		}
		return err == nil
	}
	if found := arranging.FindStringSubmatch(strings.ToLower(line)); found != nil {
		list := map[string]*[]ordering{"sort": &q.sorts, "group": &q.groups}[found[1]]
		if !slices.ContainsFunc(*list, func(by ordering) bool { return by.name == found[2] }) { // which would add nothing but work
			*list = append(*list, ordering{found[2], map[string]int{"": 1, "reverse": -1}[strings.TrimSpace(found[3])]})
		}
		return properties[found[2]] != nil
	}
	passes := q.expression(line, 0)
	q.filters, q.OnlyOpen = append(q.filters, passes), q.OnlyOpen || strings.EqualFold(line, "not done")
	return passes != nil
}

// Group is some tasks under a name for each line that groups.
type Group struct {
	Names []string
	Tasks []*Task
}

// Run returns the groups, and how many tasks match before any limit.
func (q *Query) Run(ctx context.Context, tasks []*Task) (groups []Group, total int) {
	tasks = slices.DeleteFunc(tasks, func(task *Task) bool {
		return ctx.Err() != nil || slices.ContainsFunc(q.filters, func(passes filter) bool { return !passes(task) })
	})
	for _, task := range tasks {
		for _, by := range q.sorts {
			task.ranks = append(task.ranks, properties[by.name](task, q.today)[0].rank)
		}
	}
	slices.SortFunc(tasks, func(a, b *Task) int {
		for i, by := range q.sorts {
			if order := strings.Compare(a.ranks[i], b.ranks[i]); order != 0 {
				return order * by.direction
			}
		}
		return a.Place - b.Place
	})
	groups = []Group{{Names: []string{}, Tasks: tasks[:min(len(tasks), q.most)]}}
	for _, by := range q.groups {
		groups = q.split(groups, by)
	}
	for i := 0; i < len(groups) && q.groups != nil; i++ {
		groups[i].Tasks = groups[i].Tasks[:min(len(groups[i].Tasks), q.mostInEach)]
	}
	return groups, len(tasks)
}

func (q *Query) split(groups []Group, by ordering) (smaller []Group) {
	for _, group := range groups {
		members := map[value][]*Task{}
		for _, task := range group.Tasks {
			for _, each := range properties[by.name](task, q.today) {
				members[each] = append(members[each], task)
			}
		}
		for _, each := range slices.SortedFunc(maps.Keys(members), func(a, b value) int {
			return by.direction * cmp.Or(strings.Compare(a.rank, b.rank), strings.Compare(a.name, b.name))
		}) {
			smaller = append(smaller, Group{append(slices.Clip(group.Names), each.name), members[each]})
		}
	}
	return smaller
}
