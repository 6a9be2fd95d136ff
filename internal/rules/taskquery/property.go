package taskquery

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"beryl/internal/base/textfold"
	"beryl/internal/rules/dates"
)

// value is a task's under a property: what it sorts by, and the name of its group.
type value struct{ rank, name string }

// property returns at least one value, and several only of tags.
type property func(task *Task, today time.Time) []value

func ranked(rank int, name string) []value { return []value{{fmt.Sprintf("%09d", rank), name}} }

func either(isFirst bool, first, second string) []value {
	if isFirst {
		return ranked(0, first)
	}
	return ranked(1, second)
}

// last sorts after any text.
const last = "\U0010ffff"

// named gives a group for each text, and another to a task without any.
func named(none string, texts ...string) (values []value) {
	for _, text := range texts {
		if text != "" {
			values = append(values, value{textfold.Case(text), text})
		}
	}
	if values == nil {
		return []value{{last, none}}
	}
	return values
}

var properties = func() map[string]property {
	all := map[string]property{
		"status":    func(t *Task, _ time.Time) []value { return either(!t.isDone(), "Todo", "Done") },
		"recurring": func(t *Task, _ time.Time) []value { return either(t.Repeats, "Recurring", "Not Recurring") },
		"status.type": func(t *Task, _ time.Time) []value {
			return ranked(slices.Index(statusTypes, t.statusType()), statusNames[t.statusType()])
		},
		"priority": func(t *Task, _ time.Time) []value {
			return ranked(t.priority(), []string{"Highest", "High", "Medium", "Normal", "Low", "Lowest"}[t.priority()]+" priority")
		},
		"urgency": func(t *Task, today time.Time) []value {
			urgency := t.urgency(today)
			return ranked(int(math.Round(100*(100-urgency))), fmt.Sprintf("%.2f", urgency))
		},
		"backlink": func(t *Task, _ time.Time) []value {
			return named("No note", strings.TrimSuffix(t.Path.part("filenameWithoutExtension")+" > "+t.Heading, " > "))
		},
	}
	for name := range strings.FieldsSeq("description tag tags heading status.name recurrence path folder root filename") {
		all[name] = func(t *Task, _ time.Time) []value {
			texts, _ := t.texts(name)
			if name == "path" || name == "filename" {
				texts[0] = strings.TrimSuffix(texts[0], ".md")
			}
			return named("No "+name, texts...)
		}
	}
	for name := range strings.SplitSeq(dayNames, "|") {
		all[name] = func(t *Task, _ time.Time) []value {
			if days := t.days(name); len(days) > 0 {
				return []value{{days[0], days[0] + " " + dates.Day(days[0]).Weekday().String()}}
			}
			return []value{{last, "No " + name + " date"}}
		}
	}
	return all
}()
