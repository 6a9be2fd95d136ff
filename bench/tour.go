package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"beryl/gen/operation"
	"beryl/gen/tool"
	"beryl/internal/op"
)

// tour times each feature by itself, with three tasks to every four notes.
type tour struct {
	*workspace
	tasks []string
	calls int
}

// stop is one feature. Its arguments differ from call to call.
type stop struct {
	operation, label string
	args             func(n int) args
}

func runTour(ctx context.Context, s *site) error {
	w, err := s.fill(ctx)
	if err != nil {
		return err
	}
	t := &tour{workspace: w}
	if err := cmp.Or(t.plan(), s.settle(ctx)); err != nil {
		return err
	}
	fmt.Println("| Median, ms | REST | MCP |\n|---|---|---|")
	for _, each := range t.stops() {
		overMCP, before := "", t.calls
		overREST := t.median(func(n int) error { return t.overREST(each.operation, each.args(n)) })
		if binding, isTool := tool.ByName[each.operation]; isTool {
			if !binding.Operation.Writes { // so that both ask the same
				t.calls = before
			}
			overMCP = t.median(func(n int) error { return t.overMCP(each.operation, each.args(n)) })
		}
		fmt.Printf("| `%s` %s | %s | %s |\n", each.operation, each.label, overREST, overMCP)
	}
	return cmp.Or(t.err, t.screens(), t.commands())
}

// plan makes tasks over a year around today. A third have no date, a fiftieth repeat, and a third are done.
func (t *tour) plan() error {
	for batch := range max(2, 50*len(t.ids)/usualNotes) {
		var tasks []args
		for i := range 100 {
			n := 100*batch + i
			task := args{"title": pick(t.titles, n), "priority": n % 4, "tags": []string{fmt.Sprint("area", n%20)}}
			if n%3 > 0 {
				task["scheduled_at"] = time.Now().Add(time.Duration(n*7919%8760-2000) * time.Hour).Truncate(time.Hour).Format(time.RFC3339)
			}
			if n%50 == 1 {
				task["repeat"] = "weekly"
			}
			tasks = append(tasks, task)
		}
		if made := t.call(http.MethodPost, "/tasks/batch", args{"create": tasks}).IDs; t.err == nil {
			t.call(http.MethodPost, "/tasks/batch", args{"complete": made[67:]})
			t.tasks = append(t.tasks, made[:67]...)
		}
	}
	return t.err
}

func (t *tour) stops() []stop {
	fixed := func(same args) func(int) args { return func(int) args { return same } }
	onNote := func(more args) func(int) args { return func(n int) args { return with(more, "id", pick(t.ids, n)) } }
	onTask := func(more args) func(int) args { return func(n int) args { return with(more, "id", pick(t.tasks, n)) } }
	return []stop{
		{"notes_get", "", onNote(nil)},
		{"notes_list", "", fixed(nil)},
		{"notes_list", "by tag", fixed(args{"tag": "seedling"})},
		{"notes_list", "where, sorted", fixed(args{"where": "publish == true", "sort": "-author"})},
		{"notes_list", "orphans", fixed(args{"orphans": true})},
		{"notes_list", "broken links", fixed(args{"broken_links": true})},
		{"notes_tree", "", func(n int) args { return args{"parent_id": pick(t.folders, n)} }},
		{"notes_suggest", "", func(n int) args { return args{"query": pick(t.titleWords, n)[:1+n%5]} }},
		{"notes_suggest", "with no match", fixed(args{"query": "zzqx"})},
		{"properties_list", "", fixed(nil)},
		{"tags_list", "", fixed(nil)},
		{"search", "", func(n int) args { return args{"query": pick(t.textWords, n) + " " + pick(t.titleWords, n)} }},
		{"agenda", "", fixed(nil)},
		{"tasks_list", "open, by priority", fixed(args{"open": true, "sort": "priority"})},
		{"tasks_list", "overdue", fixed(args{"overdue": true})},
		{"tasks_query", "", onNote(args{"source": "not done\nscheduled today"})},
		{"changes_list", "", fixed(nil)},
		{"notes_create", "", func(n int) args { return args{"title": fmt.Sprint("New ", n), "body": pick(t.bodies, n)} }},
		{"notes_edit", "", onNote(args{"edits": []args{{"op": "append", "text": "- [ ] One more 📅 2031-01-01"}}})},
		{"notes_update", "rename", func(n int) args { return args{"id": pick(t.ids, n), "title": fmt.Sprint("Renamed ", n)} }},
		{"notes_daily", "", fixed(args{"append": "One more line"})},
		{"notes_publish", "", onNote(args{"confirm": true})},
		{"tasks_create", "", fixed(args{"title": "Call", "repeat": "every weekday at 9"})},
		{"tasks_complete", "", onTask(nil)},
		{"notes_delete", "", onNote(args{"confirm_takedown": true})},
		{"trash_list", "", fixed(nil)},
	}
}

func with(others args, name string, value any) args {
	all := args{name: value}
	maps.Copy(all, others)
	return all
}

// median is that of nine calls, in milliseconds.
func (t *tour) median(call func(n int) error) string {
	took := make([]float64, 9)
	for i := range took {
		start := time.Now()
		t.calls++
		t.err = cmp.Or(t.err, call(t.calls))
		took[i] = time.Since(start).Seconds() * 1000
	}
	slices.Sort(took)
	return fmt.Sprintf("%.1f", took[len(took)/2])
}

func (t *tour) overREST(name string, arguments args) error {
	route := operation.All[slices.IndexFunc(operation.All, func(each *op.Operation) bool { return each.ID == name })]
	asked, rest := request{method: route.Method, url: t.url + "/api/v1" + strings.Replace(route.Path, "{id}", fmt.Sprint(arguments["id"]), 1)}, maps.Clone(arguments)
	if strings.Contains(route.Path, "{id}") {
		delete(rest, "id")
	}
	if query := (url.Values{}); route.Method == http.MethodGet || route.Method == http.MethodDelete {
		for key, value := range rest {
			query.Set(key, fmt.Sprint(value))
		}
		asked.url += "?" + query.Encode()
	} else {
		asked.body = rest
	}
	_, err := send(t.ctx, http.DefaultClient, t.token, asked, new(bytes.Buffer))
	return err
}

func (t *tour) overMCP(name string, arguments args) error {
	var text bytes.Buffer
	var answer struct{ Result *struct{ IsError bool } }
	call := args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": args{"name": name, "arguments": arguments}}
	_, err := send(t.ctx, http.DefaultClient, t.token, request{http.MethodPost, t.url + "/mcp", call}, &text)
	if err = cmp.Or(err, json.Unmarshal(text.Bytes(), &answer)); err == nil && (answer.Result == nil || answer.Result.IsError) {
		return fmt.Errorf("%s: %.300s", name, &text)
	}
	return err
}
