package task_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/base/optional"
	"beryl/internal/rules/markdown"
	"beryl/internal/rules/taskline"
)

var seeds = flag.Uint64("seeds", 4, "how many runs the property test of lines makes")

// shuffler makes random changes to a note and its tasks.
type shuffler struct {
	lined
	*rand.Rand
	changes []uuid.UUID
}

func (s *shuffler) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *shuffler) day() string { return fmt.Sprintf("2031-01-%02d", 1+s.IntN(3)) }

func (s *shuffler) line() string {
	return s.pick("- ", "- ", "  - ", "* ") + s.pick("[ ] ", "[ ] ", "[x] ", "[/] ") + s.pick("Call", "Call", "Pay the rent", "Buy  some #food now") +
		s.pick("", " #task", " ⏫", " 📅 "+s.day(), " 🔁 every day ⏳ "+s.day(), "  [due:: "+s.day()+"]", " 📅 "+s.day()+" ^id") + "\n"
}

// editNote touches only lines with a checkbox.
func (s *shuffler) editNote() (string, apptest.Args) {
	note := s.Note("notes_get", apptest.Args{"id": s.id})
	lines := slices.Collect(strings.Lines(note.Body))
	for range 1 + s.IntN(2) {
		at := s.IntN(len(lines))
		old := lines[at]
		switch kind := s.IntN(8); {
		case kind < 2 || !strings.Contains(old, "] "):
			lines = slices.Insert(lines, at, s.line())
		case kind == 2:
			lines = slices.Delete(lines, at, at+1)
		case kind == 3:
			lines = slices.Insert(slices.Delete(lines, at, at+1), s.IntN(len(lines)), old)
		case kind == 4:
			lines[at] = s.pick("", "  ") + strings.TrimLeft(old, " ")
		default:
			swap := [][]string{{"[ ]", "[x]"}, {"[x]", "[ ]"}, {"Call", "Call back"}, {"01-01", "01-09"}, {" ⏫", ""}}[s.IntN(5)]
			lines[at] = strings.Replace(old, swap[0], swap[1], 1)
		}
	}
	return "notes_update", apptest.Args{"id": s.id, "body": strings.Join(lines, ""), "if_version": note.Version}
}

func (s *shuffler) draw() (operation string, args apptest.Args) {
	tasks := s.tasks()
	switch kind := s.IntN(10); {
	case kind < 2 && len(s.changes) > 0:
		return "changes_undo", apptest.Args{"id": s.changes[max(0, len(s.changes)-1-s.IntN(4))]}
	case kind < 6 || len(tasks) == 0:
		return s.editNote()
	case kind < 8:
		return s.pick("tasks_complete", "tasks_complete", "tasks_reopen", "tasks_delete"), apptest.Args{"id": tasks[s.IntN(len(tasks))].ID}
	}
	args = []apptest.Args{
		{"title": s.pick("Call", "Write #soon")}, {"priority": s.IntN(4)}, {"due_on": s.day()}, {"scheduled_at": s.day() + s.pick("", "T09:00")},
		{"clear": []string{s.pick("due_on", "scheduled_at", "repeat", "tags")}}, {"repeat": "weekly"}, {"tags": []string{"home"}},
	}[s.IntN(7)]
	args["id"] = tasks[s.IntN(len(tasks))].ID
	return "tasks_update", args
}

// agree checks that the lines that are tasks and the tasks say the same, and returns the other lines.
func (s *shuffler) agree(t *testing.T, log string) (others []string) {
	body, tasks, choice := s.body(), s.tasks(), taskline.Choice{Mode: model.CheckboxModeMarked}
	var want, got []string
	boxes, lineOf := markdown.TaskLines(body), map[uuid.UUID]string{}
	for _, box := range boxes {
		above := box.Under
		for above >= 0 && !choice.Takes(boxes[above].Box) {
			above = boxes[above].Under
		}
		if v := taskline.Read(box.Box).Values(); choice.Takes(box.Box) {
			want = append(want, fmt.Sprintln(box.Box, "|", v.Title, v.IsDone, v.Priority, v.Due, v.Scheduled, v.Repeat != "", "under", append([]markdown.TaskLine{{}}, boxes...)[above+1].Box))
		}
	}
	for _, task := range tasks {
		require.NotNil(t, task.Line, log)
		lineOf[task.ID] = *task.Line
	}
	for _, task := range tasks {
		day, _, _ := strings.Cut(optional.Or("", task.ScheduledAt), "T")
		got = append(got, fmt.Sprintln(*task.Line, "|", task.Title, task.CompletedAt != nil, task.Priority, optional.Or("", task.DueOn), day, task.Repeat != nil,
			"under", lineOf[optional.Or(uuid.Nil, task.ParentID)]))
	}
	require.ElementsMatch(t, want, got, "%s\n%s", log, body)
	return slices.DeleteFunc(slices.Collect(strings.Lines(body)), func(line string) bool { return !strings.Contains(line, "prose") && !strings.Contains(line, "Heading") })
}

func TestLinesAndTasksAgreeAfterAnyMixOfChanges(t *testing.T) {
	for seed := range *seeds {
		s := &shuffler{lined: withLines(t, "- prose  \n- [ ] Call ⏫\n# Heading\n- more `prose`\n"), Rand: rand.New(rand.NewPCG(seed, 1))}
		log := fmt.Sprint("seed ", seed)
		prose := s.agree(t, log)
		for range 40 {
			before, atOnce := s.body(), 1+s.IntN(4)/3*2
			operations, args, replies := make([]string, atOnce), make([]apptest.Args, atOnce), make([]apptest.Reply, atOnce)
			var calls sync.WaitGroup
			for i := range atOnce {
				operations[i], args[i] = s.draw()
			}
			for i := range atOnce {
				calls.Go(func() { replies[i] = s.Call(operations[i], args[i]) })
			}
			calls.Wait()
			log = fmt.Sprintln("seed", seed, operations, args, "\n", before)
			for _, reply := range replies {
				require.Less(t, reply.Status, http.StatusInternalServerError, log)
			}
			require.Equal(t, prose, s.agree(t, log), log)
			if latest := apptest.Do[model.ChangeList](s.Client, "changes_list", apptest.Args{"limit": 1}).Changes[0]; latest.Operation != "notes_create" {
				s.changes = append(s.changes, latest.ID)
			}
			if after := s.body(); atOnce == 1 && operations[0] == "tasks_update" {
				was, is := strings.Split(before, "\n"), strings.Split(after, "\n")
				require.Len(t, is, len(was), log)
				differing := 0
				for i := range was {
					differing += min(1, max(strings.Compare(was[i], is[i]), strings.Compare(is[i], was[i])))
				}
				require.LessOrEqual(t, differing, 1, log)
			} else if atOnce == 1 && after != before && s.IntN(3) == 0 {
				s.Undo(s.changes[len(s.changes)-1])
				require.Equal(t, before, s.body(), "undo of %s", log)
				s.agree(t, "undo of "+log)
			}
		}
	}
}
