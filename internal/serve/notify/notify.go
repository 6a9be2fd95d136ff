// Package notify tells people of their tasks and routines, on their own devices.
//
// A job that finds something due adds a delivery for each device. That holds no text: it is worded
// when it is sent, and as its user, so it never tells of what they can no longer see.
package notify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/feature/task"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/postgres/job"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
	"beryl/internal/serve/outbound"
)

// Notifier does the jobs that end in a notification.
type Notifier struct {
	queries *db.Queries
	service *op.Service
	client  *http.Client
	base    *url.URL
}

// New takes the address that people open Beryl at.
func New(database *postgres.Database, base *url.URL, network outbound.Network) *Notifier {
	const patience = 10 * time.Second
	return &Notifier{db.New(database), op.NewService(database, op.Options{}), network.Client(patience), base}
}

const deliverJob = "deliver a reminder"

// Workers are by their kinds of jobs.
func (n *Notifier) Workers() map[string]job.Worker {
	return map[string]job.Worker{
		record.RemindJob: n.remind, session.SummaryJob: n.summarise, task.SnoozeJob: n.once, record.StepJob: n.once, session.TestJob: n.test, deliverJob: n.deliver,
	}
}

// occasion is what a notification is for. It is the same however often that is sent.
type occasion struct {
	Kind    string         `json:"kind"`
	About   record.Subject `json:"about"`
	At      time.Time      `json:"at"`
	Channel uuid.UUID      `json:"channel"`
}

func (o occasion) tag() string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, o.Kind, o.About, o.At.UnixMicro())))
}

// remind looks at a task as it is now, so a job that a change has left behind does no harm.
func (n *Notifier) remind(ctx context.Context, j job.Job) (again time.Time, err error) {
	var about record.Subject
	if err := json.Unmarshal(j.Args, &about); err != nil {
		return again, err
	}
	tasks, err := n.queries.GetRemindedTask(ctx, about.Workspace, about.ID)
	if len(tasks) == 0 || tasks[0].Reminds == nil {
		return again, err
	}
	user, err := n.queries.GetReminded(ctx, *tasks[0].Reminds)
	if err != nil {
		return again, err
	}
	due, next := remind.Around(record.ReminderTimes(tasks[0], user), j.Since, j.Now)
	return next, n.spread(ctx, *tasks[0].Reminds, occasion{Kind: j.Kind, About: about, At: due})
}

func (n *Notifier) summarise(ctx context.Context, j job.Job) (again time.Time, err error) {
	user, err := n.queries.GetReminded(ctx, *j.UserID)
	if err != nil {
		return again, err
	}
	zone, err := dates.Zone(user.Timezone)
	if err != nil {
		return again, err
	}
	due, next := remind.Around(remind.Daily(user.SummaryAt, zone, j.Now), j.Since, j.Now)
	return next, n.spread(ctx, *j.UserID, occasion{Kind: j.Kind, At: due})
}

// once is for a job whose time is the occasion's.
func (n *Notifier) once(ctx context.Context, j job.Job) (again time.Time, err error) {
	what := occasion{Kind: j.Kind, At: j.Since}
	if err := json.Unmarshal(j.Args, &what.About); err != nil {
		return again, err
	}
	return again, n.spread(ctx, *j.UserID, what)
}

// spread adds a delivery for each of a user's devices, unless nothing is due.
func (n *Notifier) spread(ctx context.Context, user uuid.UUID, what occasion) error {
	if what.At.IsZero() {
		return nil
	}
	channels, err := n.queries.ListChannels(ctx, user)
	for _, each := range channels {
		what.Channel = each.ID
		args, _ := json.Marshal(what) // it has only ids and a time
		err = cmp.Or(err, n.queries.AddJob(ctx, db.AddJobParams{Kind: deliverJob, Key: what.tag() + each.ID.String(), UserID: &user, Args: args}))
	}
	return err
}

func (n *Notifier) test(ctx context.Context, j job.Job) (again time.Time, err error) {
	_, err = n.attempt(ctx, *j.UserID, occasion{Kind: j.Kind, At: j.Now, Channel: uuid.MustParse(j.Key)})
	return again, err
}

// deliver tries for about five hours.
func (n *Notifier) deliver(ctx context.Context, j job.Job) (again time.Time, err error) {
	const mostAttempts = 40
	var what occasion
	if err := json.Unmarshal(j.Args, &what); err != nil {
		return again, err
	}
	mayPass, err := n.attempt(ctx, *j.UserID, what)
	if err == nil && mayPass && j.Attempts < mostAttempts {
		return again, job.ErrLater
	}
	return again, err
}

// attempt reports whether it has failed in a way that may pass.
func (n *Notifier) attempt(ctx context.Context, user uuid.UUID, what occasion) (mayPass bool, err error) {
	channels, err := n.queries.ListChannels(ctx, user)
	at := slices.IndexFunc(channels, func(each db.Channel) bool { return each.ID == what.Channel })
	if at < 0 {
		return false, err
	}
	said, err := n.word(ctx, user, what)
	if said.Title == "" || err != nil {
		return false, err
	}
	failure, mayPass := n.send(ctx, channels[at], said)
	return mayPass, n.queries.NoteDelivery(ctx, what.Channel, failure)
}
