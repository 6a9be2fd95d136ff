package web_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

// BenchmarkScreens serves each screen from a workspace of 10,000 notes of 2 KB and 5,000 tasks.
// The note that it opens has a quarter of the others inside it, and a link from every one.
func BenchmarkScreens(b *testing.B) {
	w := fill(apptest.Owner(b, apptest.REST), "Hub")
	random, folders := rand.New(rand.NewPCG(1, 1)), []any{nil, w.note}
	for i := range 10_000 {
		body := fmt.Sprintf("#topic%d [[Note %d]] [[Hub]] plan\n\n", random.IntN(200), random.IntN(10_000))
		for len(body) < 2000 {
			body += fmt.Sprintf("%xword ", random.IntN(1+random.IntN(5000)))
		}
		note := w.Note("notes_create", args{"title": fmt.Sprint("Note ", i), "body": body, "parent_id": folders[random.IntN(min(len(folders), 2+i%2*100))]})
		if i < 100 {
			folders = append(folders, note.ID)
		}
	}
	for range 100 {
		var tasks []args
		for i := range 50 {
			task := args{"title": "Task", "tags": []string{"tag"}, "project_id": []any{nil, w.project}[i%2]}
			if i%3 > 0 {
				task["scheduled_at"] = time.Now().Add(time.Duration(random.IntN(2400)-800) * time.Hour).Format(time.RFC3339)
			}
			tasks = append(tasks, task)
		}
		w.Change("tasks_batch", args{"complete": apptest.Do[model.TaskBatch](w.Client, "tasks_batch", args{"create": tasks}).IDs[:15]})
	}
	apptest.Settle(b)

	person := w.SignIn()
	ids := regexp.MustCompile(`[0-9a-f-]{36}`)
	for _, path := range slices.Concat(lists, w.records(), []string{fmt.Sprint("/notes/", w.note, "/backlinks"), "/search/quick?query=pla"}) {
		b.Run(strings.ReplaceAll(ids.ReplaceAllString(path, "ID"), "/", "_"), func(b *testing.B) {
			var size int
			for b.Loop() {
				size = len(person.Read(w.URL + path))
			}
			b.ReportMetric(float64(size)/1024, "KiB")
		})
	}
}
