// Package push sends notifications, by Web Push or to an address that a user has named.
package push

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/SherClockHolmes/webpush-go"

	"beryl/internal/identity/notify"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/serve/outbound"
)

// Courier implements notify.Courier.
type Courier struct {
	service *op.Service
	client  *http.Client
	base    *url.URL
}

// New takes the address that people open Beryl at.
func New(database *postgres.Database, base *url.URL, network outbound.Network) Courier {
	const patience = 10 * time.Second
	return Courier{op.NewService(database, op.Options{}), network.Client(patience), base}
}

// Send words a failure so that it tells nothing of the server's own network.
func (c Courier) Send(ctx context.Context, to notify.Device, said notify.Message) (failure string, mayPass bool) {
	post := c.post
	if to.IsBrowser {
		post = c.push
	}
	reply, err := post(ctx, to, said)
	if errors.Is(err, outbound.ErrNotPublic) {
		return "Its address is not a public one. Whoever runs Beryl can allow that with --allow-outbound.", false
	} else if err != nil {
		return "It could not be reached.", true
	}
	defer reply.Body.Close()
	switch status := reply.StatusCode; {
	case status < http.StatusMultipleChoices:
		return "", false
	case to.IsBrowser && (status == http.StatusNotFound || status == http.StatusGone):
		return "The browser has stopped taking reminders. Turn them on there again.", false
	default:
		return fmt.Sprintf("It answered %d %s.", status, http.StatusText(status)), status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
	}
}

func (c Courier) push(ctx context.Context, to notify.Device, said notify.Message) (*http.Response, error) {
	const keptForSeconds = 6 * 60 * 60
	content, _ := json.Marshal(said) // it has only texts and ids
	return webpush.SendNotificationWithContext(ctx, content, &webpush.Subscription{Endpoint: to.Address, Keys: webpush.Keys{P256dh: to.P256dh, Auth: to.Auth}}, &webpush.Options{
		HTTPClient: c.client, Subscriber: c.contact(), VAPIDPublicKey: to.ServerPublic, VAPIDPrivateKey: to.ServerPrivate,
		TTL: keptForSeconds, Urgency: webpush.UrgencyHigh, Topic: said.Tag,
	})
}

// contact is the subject of VAPID. Apple refuses one at localhost, so a server without a name of its own gives the domain that is kept for examples.
func (c Courier) contact() string {
	host := c.base.Hostname()
	if _, notAddress := netip.ParseAddr(host); notAddress == nil || !strings.Contains(host, ".") || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".local") {
		host = "example.org"
	}
	return "https://" + host
}

// post is in ntfy's form. All that a user has written is in the body, and none of it in a header.
func (c Courier) post(ctx context.Context, to notify.Device, said notify.Message) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.Address, strings.NewReader(said.Title+"\n"+said.Body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type": {"text/plain; charset=utf-8"}, "Title": {"Beryl"}, "Click": {c.base.String() + said.Path},
		"Idempotency-Key": {said.Tag}, "X-Sequence-Id": {said.Tag},
	}
	return c.client.Do(request)
}
