package main

import (
	"fmt"
	"net/http"
	"slices"

	"beryl/internal/apptest"
)

type args = apptest.Args

// spread visits all of some items, in an order that no cache of the last few helps with.
func spread(n, items int) int { return n * 7919 % items }

// both is an operation over REST and as a tool.
func (s *site) both(name, against, expect, tool string, next func(n int) (rest request, arguments args)) []load {
	overREST := func(n int) request {
		rest, _ := next(n)
		rest.url = s.url + "/api/v1" + rest.url
		return rest
	}
	overMCP := func(n int) request {
		_, arguments := next(n)
		return request{http.MethodPost, s.url + "/mcp", args{"jsonrpc": "2.0", "id": n, "method": "tools/call", "params": args{"name": tool, "arguments": arguments}}}
	}
	return []load{{"REST " + name, against, overREST, expect, s.token}, {"MCP " + name, against, overMCP, expect, s.token}}
}

func (s *site) reads() []load {
	const baseGet, baseList = "Baseline get", "Baseline list 50"
	get := func(among []string) func(int) (request, args) {
		return func(n int) (request, args) {
			id := among[spread(n, len(among))]
			return request{http.MethodGet, "/notes/" + id, nil}, args{"id": id}
		}
	}
	search := func(word func(int) string) func(int) (request, args) {
		return func(n int) (request, args) {
			query := word(spread(n, len(s.plain)))
			return request{http.MethodGet, "/search?query=" + query, nil}, args{"query": query}
		}
	}
	return slices.Concat(
		[]load{
			{baseGet, "", func(n int) request {
				return request{http.MethodGet, s.baselineURL + "/notes/" + s.plain[spread(n, len(s.plain))], nil}
			}, `"body"`, s.token},
			{baseList, "", func(int) request { return request{http.MethodGet, s.baselineURL + "/notes", nil} }, `"title"`, s.token},
		},
		s.both("get", baseGet, `"body"`, "notes_get", get(s.plain)),
		s.both("get, with links and a folder", baseGet, `"type":"note"`, "notes_get", get(s.linked)),
		s.both("list 50", baseList, `"count":50`, "notes_list", func(int) (request, args) { return request{http.MethodGet, "/notes", nil}, args{} }),
		s.both("search, a rare word", "", `"count":1`, "search", search(apptest.RareWord)),
		s.both("search, a common word", "", `"count":20`, "search", search(func(int) string { return apptest.CommonWord })),
	)
}

func (s *site) writes() []load {
	drafts := make([]args, 5000)
	for i := range drafts {
		drafts[i] = s.language.Note(len(s.plain) + i)
	}
	return slices.Concat(
		s.both("create", "", `"version":1`, "notes_create", func(n int) (request, args) {
			draft := args{"title": fmt.Sprint(drafts[n%len(drafts)]["title"], " ", n), "body": drafts[n%len(drafts)]["body"]}
			return request{http.MethodPost, "/notes", draft}, draft
		}),
		s.both("edit", "", "One more line", "notes_edit", func(n int) (request, args) {
			id, edits := s.plain[spread(n, len(s.plain))], []args{{"op": "append", "text": fmt.Sprint("One more line, number ", n)}}
			return request{http.MethodPost, "/notes/" + id + "/edit", args{"edits": edits}}, args{"id": id, "edits": edits}
		}),
	)
}
