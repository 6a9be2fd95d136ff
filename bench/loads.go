package main

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"beryl/internal/apptest"
)

type args = apptest.Args

// workspace is a user with a vault, and what the loads pick from it.
type workspace struct {
	*user
	ids, folders, titles []string
	// bodies are those of a few thousand of the notes.
	bodies []string
	// titleWords and textWords are as common here as they are in the notes.
	titleWords, textWords []string
}

func (s *site) vault() fs.FS {
	if s.Vault != "" {
		return os.DirFS(s.Vault)
	}
	return filesOf(newMaker(1, s.Notes).vault())
}

var word = regexp.MustCompile(`\b[a-zA-Z]{5,20}\b`)

func (s *site) fill(ctx context.Context) (*workspace, error) {
	for n := 1; n < s.Workspaces; n++ {
		other := s.newUser(ctx)
		if other.upload(other.pack(filesOf(newMaker(uint64(n), 90).vault()))); other.err != nil {
			return nil, other.err
		}
	}
	w := &workspace{user: s.newUser(ctx)}
	if w.upload(w.pack(s.vault())); w.err != nil {
		return nil, w.err
	}
	err := s.database.QueryRow(ctx, `
		SELECT array_agg(n.id::text), array_agg(parent_id::text) FILTER (WHERE parent_id IS NOT NULL), array_agg(title), (array_agg(body ORDER BY md5(title)))[:5000]
		FROM notes n JOIN workspace_members USING (workspace_id) JOIN users u ON u.id = user_id WHERE email = $1 AND NOT was_folder`, w.email,
	).Scan(&w.ids, &w.folders, &w.titles, &w.bodies)
	for n := 0; n < 200 && err == nil; n++ {
		note := w.call(http.MethodGet, "/notes/"+pick(w.ids, n), nil)
		w.titleWords, w.textWords = append(w.titleWords, word.FindAllString(note.Title, -1)...), append(w.textWords, word.FindAllString(note.Body, -1)...)
	}
	return w, cmp.Or(err, w.err, s.settle(ctx))
}

// pick visits all of some items, in an order that no cache of the last few helps with.
func pick(items []string, n int) string { return items[n*7919%len(items)] }

// both is an operation over REST and as a tool.
func (w *workspace) both(name, against, expect, tool string, next func(n int) (rest request, arguments args)) []load {
	overREST := func(n int) request {
		rest, _ := next(n)
		rest.url = w.url + "/api/v1" + rest.url
		return rest
	}
	overMCP := func(n int) request {
		_, arguments := next(n)
		return request{http.MethodPost, w.url + "/mcp", args{"jsonrpc": "2.0", "id": n, "method": "tools/call", "params": args{"name": tool, "arguments": arguments}}}
	}
	return []load{{"REST " + name, against, overREST, expect, w.token}, {"MCP " + name, against, overMCP, expect, w.token}}
}

func (w *workspace) reads() []load {
	const baseGet, baseList = "Baseline get", "Baseline list 50"
	search := func(words []string) func(int) (request, args) {
		return func(n int) (request, args) {
			return request{http.MethodGet, "/search?query=" + pick(words, n), nil}, args{"query": pick(words, n)}
		}
	}
	return slices.Concat(
		[]load{
			{baseGet, "", func(n int) request { return request{http.MethodGet, w.baselineURL + "/notes/" + pick(w.ids, n), nil} }, `"body"`, w.token},
			{baseList, "", func(int) request { return request{http.MethodGet, w.baselineURL + "/notes", nil} }, `"title"`, w.token},
		},
		w.both("get", baseGet, `"backlinks"`, "notes_get", func(n int) (request, args) {
			return request{http.MethodGet, "/notes/" + pick(w.ids, n), nil}, args{"id": pick(w.ids, n)}
		}),
		w.both("list 50", baseList, `"count":50`, "notes_list", func(int) (request, args) { return request{http.MethodGet, "/notes", nil}, args{} }),
		w.both("search, a word of a title", "", `"results"`, "search", search(w.titleWords)),
		w.both("search, a word of a text", "", `"results"`, "search", search(w.textWords)),
	)
}

func (w *workspace) writes() []load {
	var made atomic.Int64
	return slices.Concat(
		w.both("create", "", `"version":1`, "notes_create", func(n int) (request, args) {
			draft := args{"title": fmt.Sprint("New note ", made.Add(1)), "body": pick(w.bodies, n), "parent_id": pick(w.folders, n)}
			return request{http.MethodPost, "/notes", draft}, draft
		}),
		w.both("edit", "", `"version"`, "notes_edit", func(n int) (request, args) {
			id, edits := pick(w.ids, n), []args{{"op": "append", "text": fmt.Sprintf("Line %d, about [[%s]].", n, pick(w.titles, int(made.Add(1))))}}
			return request{http.MethodPost, "/notes/" + id + "/edit", args{"edits": edits}}, args{"id": id, "edits": edits}
		}),
	)
}

func runLoads(ctx context.Context, s *site) error {
	w, err := s.fill(ctx)
	if err != nil {
		return err
	}
	// Reads take turns, so that a drift in the machine's speed falls on all alike. Writes come last, as they add notes.
	var all []*result
	for i, group := range [][]load{w.reads(), w.writes()} {
		var results []*result
		for _, each := range group {
			if s.Only.MatchString(each.name) {
				results = append(results, &result{load: each})
			}
		}
		for range s.Rounds {
			for _, each := range results {
				if err := each.run(ctx, s.Connections, s.Duration*time.Duration(1+4*i)); err != nil {
					return fmt.Errorf("%s: %w", each.name, err)
				}
			}
		}
		all = append(all, results...)
	}
	report(all)
	fmt.Printf("\nPeak memory: Beryl %.0f MiB, the baseline %.0f MiB.\n\n", apptest.PeakMiB(s.beryl.Process.Pid), apptest.PeakMiB(s.baseline.Process.Pid))
	return nil
}
