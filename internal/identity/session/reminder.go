package session

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/record/tree"
	"beryl/internal/rules/dates/remind"
)

// The kinds of jobs that a person's settings ask for.
const (
	SummaryJob = "summary"
	TestJob    = "test a channel"
)

// GetReminders makes the server's key for Web Push if it has none yet.
func GetReminders(ctx context.Context, call *op.LoginCall, _ model.NoInput) (set model.ReminderSettings, err error) {
	user, err := call.DB.GetReminded(ctx, call.Caller.UserID)
	if err != nil {
		return set, err
	}
	private, public, err := webpush.GenerateVAPIDKeys()
	if err == nil {
		err = call.DB.SetPushKeys(ctx, public, private)
	}
	if err != nil {
		return set, err
	}
	keys, err := call.DB.GetPushKeys(ctx)
	if err != nil {
		return set, err
	}
	set = model.ReminderSettings{UsualReminder: optional.UnlessZero(user.UsualReminder), SummaryAt: optional.UnlessZero(user.SummaryAt), PushKey: keys.PushPublic, Channels: []model.Channel{}}
	channels, err := call.DB.ListChannels(ctx, call.Caller.UserID)
	for _, each := range channels {
		address, _ := url.Parse(each.Address) // it was checked when it was added
		set.Channels = append(set.Channels, model.Channel{
			ID: each.ID, Name: each.Name, Host: address.Host, IsBrowser: each.LoginID != nil, IsThisBrowser: tree.Same(each.LoginID, &call.Caller.TokenID),
			TriedAt: each.TriedAt, Failure: optional.UnlessZero(each.Failure),
		})
	}
	return set, err
}

// SetReminders replaces the person's choices.
func SetReminders(ctx context.Context, call *op.LoginCall, in model.ReminderChoices) (model.Done, error) {
	user, usual, clock := call.Caller.UserID, "", ""
	var isRead bool
	if in.UsualReminder != nil {
		if usual, isRead = remind.Lead(*in.UsualReminder); !isRead {
			return model.Done{}, fault.Invalid("usual_reminder", "must be a lead time such as 10m, 1h or 1d.")
		}
	}
	if in.SummaryAt != nil {
		if clock, isRead = remind.Clock(*in.SummaryAt); !isRead {
			return model.Done{}, fault.Invalid("summary_at", "must be a time of day such as 07:30.")
		}
	}
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		return cmp.Or(admin.DB.SetReminded(ctx, user, usual, clock), admin.DB.ReplanReminders(ctx, user),
			admin.DB.PutJob(ctx, db.PutJobParams{Kind: SummaryJob, Key: user.String(), UserID: &user, Args: []byte("{}"), RunAt: time.Now()}))
	})
}

// AddChannel does not look the address up. The guard on outbound addresses does, at each delivery.
func AddChannel(ctx context.Context, call *op.LoginCall, in model.ChannelAddInput) (model.Done, error) {
	address, err := url.Parse(strings.TrimSpace(in.Address))
	isBrowser := in.P256Dh != nil || in.Auth != nil
	if err != nil || address.Hostname() == "" || address.Scheme != "https" && (address.Scheme != "http" || isBrowser) {
		return model.Done{}, fault.Invalid("address", "must start with https://, or for a service of your own with http://.")
	}
	added := db.AddChannelParams{
		ID: op.NewID(), UserID: call.Caller.UserID, Name: optional.Or(address.Hostname(), in.Name), Address: address.String(),
		P256dh: optional.Or("", in.P256Dh), Auth: optional.Or("", in.Auth),
	}
	if isBrowser {
		added.LoginID, added.Name = &call.Caller.TokenID, optional.Or(call.Caller.TokenName, in.Name)
	}
	return model.Done{}, call.Administer(ctx, func(admin *op.Admin) error {
		if others, err := admin.DB.ListChannels(ctx, added.UserID); err != nil || len(others) >= limit.Channels.Max {
			return cmp.Or[error](err, fault.Over("", limit.Channels, "Remove one first."))
		}
		return admin.DB.AddChannel(ctx, added)
	})
}

// RemoveChannel takes one of the person's own.
func RemoveChannel(ctx context.Context, call *op.LoginCall, in model.ChannelInput) (model.Done, error) {
	found, err := call.DB.RemoveChannel(ctx, in.ID, call.Caller.UserID)
	if err == nil && found == 0 {
		err = fault.NotFound("id", "channel")
	}
	return model.Done{}, err
}

// TestChannel has a job send a test, so that no request waits for another server.
func TestChannel(ctx context.Context, call *op.LoginCall, in model.ChannelInput) (model.Done, error) {
	own, err := call.DB.ListChannels(ctx, call.Caller.UserID)
	if !slices.ContainsFunc(own, func(each db.Channel) bool { return each.ID == in.ID }) {
		return model.Done{}, cmp.Or[error](err, fault.NotFound("id", "channel"))
	}
	return model.Done{}, call.DB.AddJob(ctx, db.AddJobParams{Kind: TestJob, Key: in.ID.String(), UserID: &call.Caller.UserID, Args: []byte("{}"), RunAt: time.Now()})
}
