package search_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/account"
	"beryl/internal/record/search"
)

var (
	judged    = flag.String("judged", "", "a folder with documents.jsonl {id, title, body} and questions.jsonl {text, relevant}")
	vault     = flag.String("vault", "", "a vault: for OwnWords the folder en of Obsidian's help, which testdata/help-questions.jsonl is about")
	byMeaning = flag.Bool("meaning", false, "search by meaning too")
	sizes     = flag.String("notes", "10000,100000", "the numbers of notes at which to time searches")
)

func readLines[T any](b *testing.B, name string) (all []T) {
	file, err := os.Open(name)
	require.NoError(b, err)
	defer file.Close()
	for lines := json.NewDecoder(file); lines.More(); {
		var line T
		require.NoError(b, lines.Decode(&line))
		all = append(all, line)
	}
	return all
}

func BenchmarkRelevance(b *testing.B) {
	if *judged == "" {
		b.Skip("name a judged set with -judged")
	}
	client, judgedID := newOwner(b), map[uuid.UUID]any{}
	for _, document := range readLines[struct {
		ID          any
		Title, Body string
	}](b, filepath.Join(*judged, "documents.jsonl")) {
		title := fmt.Sprintf("%.500s", strings.TrimSpace(document.Title)+".") // some have none
		judgedID[client.Note("notes_create", args{"title": title, "body": document.Body}).ID] = document.ID
	}
	questions := readLines[struct {
		Text     string
		Relevant []any
	}](b, filepath.Join(*judged, "questions.jsonl"))
	awaitMeaning(b, client)
	for b.Loop() {
		total := 0.0
		for _, question := range questions {
			gain, ideal := 0.0, 0.0
			for i, result := range apptest.Do[model.SearchResults](client, "search", args{"query": question.Text, "limit": 10}).Results {
				if slices.Contains(question.Relevant, judgedID[result.ID]) {
					gain += 1 / math.Log2(float64(i+2))
				}
			}
			for i := range min(10, len(question.Relevant)) {
				ideal += 1 / math.Log2(float64(i+2))
			}
			total += gain / ideal
		}
		b.ReportMetric(total/float64(len(questions)), "nDCG@10")
	}
}

func newOwner(b *testing.B) *apptest.Client {
	if *byMeaning {
		return apptest.StartWithModel(b).NewUser("UTC").Client(apptest.REST)
	}
	return apptest.Owner(b, apptest.REST)
}

func awaitMeaning(b *testing.B, client *apptest.Client) {
	start := time.Now()
	client.AwaitMeaning()
	b.Log("indexed by meaning ", time.Since(start), " after the last write")
}

type question struct {
	Text     string
	Relevant []string
}

func helpQuestions(b *testing.B) []question {
	return readLines[question](b, "testdata/help-questions.jsonl")
}

func BenchmarkOwnWords(b *testing.B) {
	if *vault == "" {
		b.Skip("name the vault with -vault")
	}
	client, notes := newOwner(b), apptest.ReadVault(b, os.DirFS(*vault))
	maps.DeleteFunc(notes, func(path, _ string) bool { return !strings.HasSuffix(path, ".md") })
	client.Import(notes, nil)
	awaitMeaning(b, client)
	questions := helpQuestions(b)
	for b.Loop() {
		answered, respelt := 0, 0
		for _, question := range questions {
			found := apptest.Do[model.SearchResults](client, "search", args{"query": question.Text, "limit": 5})
			if slices.ContainsFunc(found.Results, func(result model.SearchResult) bool { return slices.Contains(question.Relevant, *result.Path) }) {
				answered++
			}
			if found.Corrected != nil {
				respelt++
			}
		}
		b.ReportMetric(float64(answered)/float64(len(questions)), "in-top-5")
		b.ReportMetric(float64(respelt), "corrected")
	}
}

// call is a bare REST call, without the cost of apptest's validation.
func call(b *testing.B, client *apptest.Client, method, path string, body io.Reader) {
	request, err := http.NewRequestWithContext(b.Context(), method, client.URL+"/api/v1"+path, body)
	require.NoError(b, err)
	request.Header.Set("Authorization", "Bearer "+client.Token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(b, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	require.NoError(b, err)
	require.Less(b, response.StatusCode, http.StatusBadRequest, "%s", reply)
}

func BenchmarkSearch(b *testing.B) {
	const writers, inProject, queries = 2, 100, 200
	owner := apptest.Owner(b, apptest.REST)
	project := owner.NewProject("small")
	narrowed := owner.User.ClientWith(apptest.REST, account.TokenRequest{Projects: []uuid.UUID{project}})
	var counts []int
	require.NoError(b, json.Unmarshal([]byte("["+*sizes+"]"), &counts))
	for i, count := range counts {
		var loading sync.WaitGroup
		for writer := range writers {
			loading.Go(func() {
				l := apptest.NewLanguage(uint64(count + writer))
				for n := append([]int{0}, counts...)[i] + writer; n < count; n += writers {
					note := l.Note(n)
					if n < inProject {
						note["project_id"] = project
					}
					encoded, _ := json.Marshal(note)
					call(b, owner, http.MethodPost, "/notes", bytes.NewReader(encoded))
				}
			})
		}
		loading.Wait()
		require.NoError(b, search.Pack(b.Context(), apptest.Database()))

		b.Run(fmt.Sprint(count, " notes/size"), func(b *testing.B) {
			index := apptest.Query[float64](b, `SELECT sum(pg_total_relation_size(oid))::float8 FROM pg_class WHERE relkind = 'r' AND relname LIKE 'search%'`)
			b.ReportMetric(index/apptest.Query[float64](b, `SELECT sum(octet_length(title) + octet_length(body))::float8 FROM notes`), "index/text")
		})
		for _, who := range []struct {
			name   string
			client *apptest.Client
		}{{"owner", owner}, {"narrowed", narrowed}} {
			l := apptest.NewLanguage(0)
			for _, kind := range []struct {
				name, path string
				query      func() string
			}{
				{"rare", "/search", func() string { return apptest.RareWord(l.IntN(inProject)) }},
				{"common", "/search", func() string { return apptest.CommonWord }},
				{"question", "/search", func() string { return l.Sentence(10) + "?" }},
				{"typo", "/search", func() string { return "z" + apptest.RareWord(l.IntN(inProject)) }},
				{"phrase", "/search", func() string { return `"` + l.Words[20+l.IntN(5)] + " " + apptest.CommonWord + `"` }},
				{"list common", "/notes", func() string { return apptest.CommonWord }},
			} {
				b.Run(fmt.Sprintf("%d notes/%s/%s", count, who.name, kind.name), func(b *testing.B) {
					times := make([]time.Duration, queries)
					for i := range times {
						path, start := kind.path+"?query="+url.QueryEscape(kind.query()), time.Now()
						call(b, who.client, http.MethodGet, path, nil)
						times[i] = time.Since(start)
					}
					slices.Sort(times)
					b.ReportMetric(times[queries/2].Seconds()*1000, "p50-ms")
					b.ReportMetric(times[queries*95/100].Seconds()*1000, "p95-ms")
				})
			}
		}
	}
}
