package search_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/serve/jobs"
)

// BenchmarkTakingIn copies a vault's notes until there are 10,000, and times what a user does while and after the model takes them in.
func BenchmarkTakingIn(b *testing.B) {
	if *vault == "" {
		b.Skip("name a vault with -vault")
	}
	const count = 10_000
	client, files, notes := apptest.StartWithModel(b).NewUser("UTC").Client(apptest.REST), apptest.ReadVault(b, os.DirFS(*vault)), apptest.Vault{}
	paths, size := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return !strings.HasSuffix(path, ".md") }), 0
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	for i := range count {
		path := paths[i%len(paths)]
		notes[fmt.Sprint(i/len(paths), "/", path)], size = files[path], size+len(files[path])
	}
	id := client.Note("notes_create", args{"title": "Shop terms"}).ID
	getsASecond := func() float64 {
		const connections, seconds = 16, 5
		var load sync.WaitGroup
		var gets atomic.Int64
		for range connections {
			load.Go(func() {
				for end := time.Now().Add(seconds * time.Second); time.Now().Before(end); gets.Add(1) {
					call(b, client, http.MethodGet, "/notes/"+id.String(), nil)
				}
			})
		}
		load.Wait()
		return float64(gets.Load()) / seconds
	}
	start := time.Now()
	client.Import(notes, nil)
	require.NoError(b, jobs.Settle(b.Context(), apptest.Database()))
	meanwhile := getsASecond()

	edited := time.Now()
	client.Change("notes_update", args{"id": id, "body": "Purchases are reimbursed within thirty days of the order."})
	require.Eventually(b, func() bool {
		found := apptest.Do[model.SearchResults](client, "search", args{"query": "refund policy when buying", "limit": 100}).Results
		return slices.ContainsFunc(found, func(each model.SearchResult) bool { return each.ID == id })
	}, time.Minute, 50*time.Millisecond)
	b.ReportMetric(time.Since(edited).Seconds(), "s/edit")

	client.AwaitMeaning()
	b.ReportMetric(time.Since(start).Minutes(), "minutes")
	b.ReportMetric(meanwhile/getsASecond(), "gets-meanwhile/after")
	b.ReportMetric(float64(size)/count, "bytes/note")
	var times []time.Duration
	for _, each := range helpQuestions(b) {
		asked := time.Now()
		call(b, client, http.MethodGet, "/search?query="+url.QueryEscape(each.Text), nil)
		times = append(times, time.Since(asked))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
