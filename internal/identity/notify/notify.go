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
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/identity/session"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/postgres/job"
	"beryl/internal/record"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/dates/remind"
)

// Notifier does the jobs that end in a notification.
type Notifier struct {
	queries *db.Queries
	courier Courier
	// underWay counts the deliveries for each user.
	underWay sync.Map
}

// Courier reaches devices.
type Courier interface {
	// Word returns a message with no title if its readers have nothing to be told.
	Word(ctx context.Context, readers []*op.Caller, what Occasion) (Message, error)
	// Send returns why it has failed, in words for the device's owner, and whether that may pass.
	Send(ctx context.Context, to Device, said Message) (failure string, mayPass bool)
}

// Device is a browser, or else only an address.
type Device struct {
	Address   string
	IsBrowser bool
	// The browser's keys and the server's, for Web Push.
	P256dh, Auth, ServerPublic, ServerPrivate string
}

// New starts nothing. Its Workers are for job.Work.
func New(database *postgres.Database, courier Courier) *Notifier {
	return &Notifier{queries: db.New(database), courier: courier}
}

const deliverJob = "deliver a reminder"

// Workers are by their kinds of jobs.
func (n *Notifier) Workers() map[string]job.Worker {
	return map[string]job.Worker{
		record.RemindJob: n.remind, session.SummaryJob: n.summarise, record.SnoozeJob: n.once, record.StepJob: n.once, session.TestJob: n.test, deliverJob: n.deliver,
	}
}

// Occasion is what a notification is for. It is the same however often that is sent.
type Occasion struct {
	Kind    string         `json:"kind"`
	About   record.Subject `json:"about"`
	At      time.Time      `json:"at"`
	Channel uuid.UUID      `json:"channel"`
}

func (o Occasion) tag() string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, o.Kind, o.About, o.At.UnixMicro())))
}

// remind looks at a task as it is now, so a job that a change has left behind does no harm.
func (n *Notifier) remind(ctx context.Context, j job.Job) (again time.Time, err error) {
	var about record.Subject
	if err := json.Unmarshal(j.Args, &about); err != nil {
		return again, err
	}
	plan, err := n.planOf(ctx, about, j.Now)
	due, next := remind.Around(plan.times, j.Since, j.Now)
	if plan.isMuted || err != nil {
		return next, err
	}
	return next, n.spread(ctx, plan.user, Occasion{Kind: j.Kind, About: about, At: due})
}

// plan is when a task reminds, and whom.
type plan struct {
	user  uuid.UUID
	times []time.Time
	// isMuted is true while its project is archived.
	isMuted bool
}

func (n *Notifier) planOf(ctx context.Context, about record.Subject, now time.Time) (plan, error) {
	found, err := n.queries.GetRemindedTask(ctx, about.Workspace, about.ID)
	if len(found) == 0 || found[0].Task.Reminds == nil {
		return plan{}, err
	}
	task := found[0].Task
	user, err := n.queries.GetReminded(ctx, *task.Reminds)
	return plan{*task.Reminds, record.ComingReminderTimes(task, user, now), found[0].IsArchived}, err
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
	return next, n.spread(ctx, *j.UserID, Occasion{Kind: j.Kind, At: due})
}

// once is for a job whose time is the occasion's.
func (n *Notifier) once(ctx context.Context, j job.Job) (again time.Time, err error) {
	what := Occasion{Kind: j.Kind, At: j.Since}
	if err := json.Unmarshal(j.Args, &what.About); err != nil {
		return again, err
	}
	return again, n.spread(ctx, *j.UserID, what)
}

// spread adds a delivery for each of a user's devices, unless nothing is due.
func (n *Notifier) spread(ctx context.Context, user uuid.UUID, what Occasion) error {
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
	_, err = n.attempt(ctx, *j.UserID, Occasion{Kind: j.Kind, At: j.Now, Channel: uuid.MustParse(j.Key)})
	return again, err
}

// deliver lets a user have only a few deliveries under way, so that a silent address holds up nobody else's.
func (n *Notifier) deliver(ctx context.Context, j job.Job) (again time.Time, err error) {
	const triedFor, mostAtOnce = 5 * time.Hour, 3
	var what Occasion
	if err := json.Unmarshal(j.Args, &what); err != nil {
		return again, err
	}
	if what.Kind == record.RemindJob {
		// The task may have been moved or silenced since the first try.
		if plan, err := n.planOf(ctx, what.About, what.At); err != nil || !slices.ContainsFunc(plan.times, what.At.Equal) {
			return again, err
		}
	}
	counted, _ := n.underWay.LoadOrStore(*j.UserID, new(atomic.Int32))
	underWay := counted.(*atomic.Int32)
	defer underWay.Add(-1)
	if underWay.Add(1) > mostAtOnce {
		return time.Now().Add(time.Second), nil
	}
	mayPass, err := n.attempt(ctx, *j.UserID, what)
	if err == nil && mayPass && time.Since(what.At) < triedFor {
		return again, job.ErrLater
	}
	return again, err
}

// attempt reports whether it has failed in a way that may pass.
func (n *Notifier) attempt(ctx context.Context, user uuid.UUID, what Occasion) (mayPass bool, err error) {
	channels, err := n.queries.ListChannels(ctx, user)
	at := slices.IndexFunc(channels, func(each db.Channel) bool { return each.ID == what.Channel })
	if at < 0 {
		return false, err
	}
	said, err := n.word(ctx, user, what)
	if said.Title == "" || err != nil {
		return false, err
	}
	keys, err := n.queries.GetPushKeys(ctx)
	if err != nil {
		return false, err
	}
	to := channels[at]
	failure, mayPass := n.courier.Send(ctx, Device{to.Address, to.LoginID != nil, to.P256dh, to.Auth, keys.PushPublic, keys.PushPrivate}, said)
	return mayPass, n.queries.NoteDelivery(ctx, what.Channel, failure)
}
