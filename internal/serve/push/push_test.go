package push

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/apptest"
	"beryl/internal/identity/notify"
	"beryl/internal/identity/session"
	"beryl/internal/postgres"
	"beryl/internal/postgres/job"
	"beryl/internal/record"
)

type (
	args    = apptest.Args
	message = notify.Message
)

var base = &url.URL{Scheme: "http", Host: "localhost:7420"}

// The tests share a queue, so they run one at a time. The test binary is also the process that one of them kills.
func TestMain(m *testing.M) {
	if receiver := os.Getenv("BERYL_TEST_RECEIVER"); receiver != "" {
		database, err := postgres.Location{URL: os.Getenv("BERYL_TEST_DATABASE")}.Open(context.Background())
		if err != nil {
			panic(err)
		}
		job.Work(context.Background(), database, notify.New(database, New(database, base, network(receiver))).Workers())
	}
	apptest.Main(m)
}

func (r *receiver) work() {
	ctx, stop := context.WithCancel(context.Background())
	var working sync.WaitGroup
	working.Go(func() {
		job.Work(ctx, apptest.Database(), notify.New(apptest.Database(), New(apptest.Database(), base, network(r.Listener.Addr().String()))).Workers())
	})
	r.t.Cleanup(func() { stop(); working.Wait() })
}

// person is somebody whose browser takes reminders.
type person struct {
	*apptest.Client
	browser apptest.Visitor
}

func (r *receiver) subscribe(client *apptest.Client) person {
	p := person{client, client.SignIn()}
	p.settings()
	p.do("channel_add", url.Values{
		"address": {"https://push.example.org/1"}, "p256dh": {base64URL.EncodeToString(r.private.PublicKey().Bytes())}, "auth": {base64URL.EncodeToString(r.auth)},
	})
	return p
}

func (p person) do(operation string, form url.Values) { p.browser.Post(p.URL+"/do/"+operation, form) }

func (p person) settings() string { return p.browser.Read(p.URL + "/settings/reminders") }

func in(span time.Duration) string { return time.Now().Add(span).Format(time.RFC3339) }

func awaitQueue(t testing.TB) {
	require.Eventually(t, func() bool {
		return apptest.Query[int](t, `SELECT count(*) FROM jobs WHERE user_id IS NOT NULL AND run_at < now() + interval '1 minute'`) == 0
	}, time.Minute, 50*time.Millisecond)
}

func TestRemindersFollowTheirTasks(t *testing.T) {
	r := newReceiver(t)
	p := r.subscribe(apptest.Owner(t, apptest.MCP))
	soon := 2 * time.Second
	p.Task("tasks_create", args{"title": "Usual", "scheduled_at": in(10*time.Minute + soon)})
	moved := p.Over(apptest.REST).Task("tasks_quick_add", args{"line": "Moved tomorrow 9am !1h"})
	p.Change("tasks_update", args{"id": moved.ID, "scheduled_at": in(time.Hour + soon)})
	repeating := p.Task("tasks_create", args{"title": "Next", "scheduled_at": in(time.Hour + soon), "repeat": "daily", "reminders": []string{"1 hour", "25h"}})
	p.Change("tasks_complete", args{"id": repeating.ID})
	p.Change("tasks_create", args{"title": "Silent", "scheduled_at": in(10*time.Minute + soon), "reminders": []string{"none"}})
	p.Change("tasks_delete", args{"id": p.Task("tasks_create", args{"title": "Deleted", "reminders": []string{in(soon)}}).ID})
	p.Refuses(model.ErrorCodeInvalidArgument, "reminders", "tasks_create", args{"title": "x", "reminders": []string{"soon"}})

	colleague := p.User.Colleague(model.RoleOwner).Client(apptest.REST)
	hidden := p.Task("tasks_create", args{"title": "Hidden since", "reminders": []string{in(soon)}})
	colleague.Change("tasks_update", args{"id": hidden.ID, "project_id": colleague.NewProject("Theirs")})

	r.work()
	got := map[string]message{}
	for range 3 {
		said := r.next()
		got[said.Title] = said
	}
	awaitQueue(t)
	assert.Empty(t, r.got)
	assert.Equal(t, []string{"Moved", "Next", "Usual"}, slices.Sorted(maps.Keys(got)))
	assert.Equal(t, []any{&moved.ID, []string{"1h"}}, []any{got["Moved"].Task, moved.Reminders})
	assert.Contains(t, p.settings(), "Last delivered")

	p.Over(apptest.REST).Call("tasks_snooze", args{"id": moved.ID})
	apptest.Query[bool](t, `UPDATE jobs SET run_at = now() WHERE kind = $1 AND run_at > now() + interval '14 minutes' RETURNING true`, record.SnoozeJob)
	again := r.next()
	assert.Equal(t, "Moved", again.Title)
	assert.NotEqual(t, got["Moved"].Tag, again.Tag)

	p.browser.Post(p.URL+"/logout", nil)
	p.Change("tasks_create", args{"title": "After signing out", "reminders": []string{in(soon)}})
	awaitQueue(t)
	assert.Empty(t, r.got)
}

func TestAReminderIsPlannedWhereItsUserExpectsIt(t *testing.T) {
	client := apptest.Owner(t, apptest.REST)
	comesIn := func(task model.Task) float64 {
		return apptest.Query[float64](t, `SELECT extract(epoch FROM run_at - now()) / 60 FROM jobs WHERE key = $1 AND user_id = (SELECT id FROM users WHERE email = $2)`, task.ID.String(), client.User.Email)
	}
	assert.InDelta(t, 30, comesIn(client.Task("tasks_quick_add", args{"line": "Take out the pizza !30m"})), 1, "with no date it counts from now")
	assert.InDelta(t, 50, comesIn(client.Task("tasks_create", args{"title": "Missed", "repeat": "daily", "scheduled_at": in(-47 * time.Hour)})), 1)
	later := client.Task("tasks_create", args{"title": "Moved", "scheduled_at": in(24 * time.Hour)})
	client.User.Colleague(model.RoleOwner).Client(apptest.REST).Change("tasks_update", args{"id": later.ID, "due_on": "2031-01-01"})
	assert.InDelta(t, 24*60-10, comesIn(later), 1, "a deadline does not make it the colleague's")
	assert.InDelta(t, 5, comesIn(client.Task("tasks_update", args{"id": later.ID, "scheduled_at": in(5 * time.Minute)})), 1, "too late for the usual lead")
	assert.InDelta(t, 0, comesIn(client.Task("tasks_update", args{"id": later.ID, "reminders": []string{"1h"}})), 1, "the job for the old time ends now")
}

func TestAnAddressIsRetriedAndMustBePublic(t *testing.T) {
	r, client := newReceiver(t), apptest.Owner(t, apptest.REST)
	p := person{client, client.SignIn()}
	p.do("channel_add", url.Values{"address": {"https://ntfy.example.org/secret"}})
	p.do("channel_add", url.Values{"address": {"https://ntfy.internal/secret"}})
	r.answer.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })))
	r.work()
	p.Change("tasks_create", args{"title": "Zahlen für März", "due_on": "2031-03-01", "reminders": []string{in(2 * time.Second)}})
	first := r.next()
	assert.Equal(t, []any{"Zahlen für März", "Due Saturday 1 March", first}, []any{first.Title, first.Body, r.next()})
	awaitQueue(t)
	assert.Empty(t, r.got)
	assert.Regexp(t, `(?s)Last delivered.*not a public one`, p.settings())
	assert.NotContains(t, p.settings(), "secret")

	p.do("channel_test", url.Values{"id": {regexp.MustCompile(`channel_test[^>]*?([0-9a-f-]{36})`).FindStringSubmatch(p.settings())[1]}})
	assert.Equal(t, "Reminders work", r.next().Title)
	awaitQueue(t)
}

func TestTheSummaryAndTheEndOfAStep(t *testing.T) {
	r := newReceiver(t)
	p := r.subscribe(apptest.Owner(t, apptest.REST))
	p.Change("tasks_quick_add", args{"line": "Water the ferns today"})
	p.do("reminders_set", url.Values{"summary_at": {time.Now().UTC().Add(-2 * time.Minute).Format("15:04")}})
	apptest.Query[bool](t, `UPDATE jobs SET since = since - interval '1 hour' WHERE kind = $1 RETURNING true`, session.SummaryJob)
	r.work()
	summary := r.next()
	assert.Equal(t, []string{"Today: 1 planned or due, 0 overdue", "Water the ferns"}, []string{summary.Title, summary.Body})

	routine := apptest.Do[model.Routine](p.Client, "routines_create", args{"title": "Tea", "steps": []args{{"title": "Steep", "duration_minutes": 4, "announce": true}, {"title": "Pour"}}})
	p.Change("routines_start", args{"id": routine.ID})
	apptest.Query[bool](t, `UPDATE jobs SET run_at = now() WHERE kind = $1 AND run_at BETWEEN now() + interval '3 minutes' AND now() + interval '4 minutes' RETURNING true`, record.StepJob)
	step := r.next()
	assert.Equal(t, []string{"Time is up: Steep", "Tea · Next: Pour"}, []string{step.Title, step.Body})
	awaitQueue(t)
}

func TestAnotherProcessSendsWhatAKilledOneHadTaken(t *testing.T) {
	r := newReceiver(t)
	p := r.subscribe(apptest.Owner(t, apptest.REST))
	start := func() *exec.Cmd {
		process := exec.CommandContext(t.Context(), os.Args[0])
		process.Env = append(os.Environ(), "BERYL_TEST_RECEIVER="+r.Listener.Addr().String(), "BERYL_TEST_DATABASE="+apptest.Database().Config().ConnString())
		require.NoError(t, process.Start())
		t.Cleanup(func() { _ = process.Wait() })
		return process
	}
	r.answer.Store(new(http.HandlerFunc(func(_ http.ResponseWriter, sent *http.Request) { <-sent.Context().Done() })))
	first := start()
	p.Change("tasks_create", args{"title": "Once", "reminders": []string{in(2 * time.Second)}})
	unanswered := r.next()
	start()
	require.NoError(t, first.Process.Kill())
	assert.Equal(t, unanswered, r.next(), "with the same tag, by which a device knows it")

	start()
	for i := range 20 {
		p.Change("tasks_create", args{"title": fmt.Sprint(i), "reminders": []string{in(2 * time.Second)}})
	}
	awaitQueue(t)
	assert.Len(t, r.got, 20, "two processes send each once")
}

// BenchmarkAmongManyPending has 100,000 reminders wait.
func BenchmarkAmongManyPending(b *testing.B) {
	r := newReceiver(b)
	p := r.subscribe(apptest.Owner(b, apptest.REST))
	look := func() float64 {
		start := time.Now()
		for range 1000 {
			_, err := db.New(apptest.Database()).ClaimJobs(b.Context(), 15, []string{record.RemindJob}, 16)
			require.NoError(b, err)
		}
		return time.Since(start).Seconds()
	}
	b.ReportMetric(look(), "ms/look-at-none")
	for i := range 1000 {
		p.User.Client(apptest.REST, model.ScopeWriteTasks).Change("tasks_batch", args{"create": slices.Repeat([]args{{"title": "Later", "scheduled_at": in(time.Duration(2+i) * time.Hour)}}, 100)})
	}
	b.ReportMetric(look(), "ms/look-at-many")
	r.work()
	var latest time.Duration
	for range 10 {
		due := time.Now().Add(2 * time.Second).Truncate(time.Second)
		p.Change("tasks_create", args{"title": "Now", "reminders": []time.Time{due}})
		r.next()
		latest = max(latest, time.Since(due))
	}
	b.ReportMetric(latest.Seconds(), "s/latest")
}
