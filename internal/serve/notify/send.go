package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"github.com/SherClockHolmes/webpush-go"

	"beryl/gen/db"
	"beryl/internal/serve/outbound"
)

// send returns why it has failed, in words for the device's owner. They tell nothing of the server's own network.
func (n *Notifier) send(ctx context.Context, to db.Channel, said message) (failure string, mayPass bool) {
	post := n.post
	if to.LoginID != nil {
		post = n.push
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
	case to.LoginID != nil && (status == http.StatusNotFound || status == http.StatusGone):
		return "The browser has stopped taking reminders. Turn them on there again.", false
	default:
		return fmt.Sprintf("It answered %d %s.", status, http.StatusText(status)), status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
	}
}

func (n *Notifier) push(ctx context.Context, to db.Channel, said message) (*http.Response, error) {
	const keptForSeconds = 6 * 60 * 60
	keys, err := n.queries.GetPushKeys(ctx)
	if err != nil {
		return nil, err
	}
	content, _ := json.Marshal(said) // it has only texts and ids
	return webpush.SendNotificationWithContext(ctx, content, &webpush.Subscription{Endpoint: to.Address, Keys: webpush.Keys{P256dh: to.P256dh, Auth: to.Auth}}, &webpush.Options{
		HTTPClient: n.client, Subscriber: n.contact(), VAPIDPublicKey: keys.PushPublic, VAPIDPrivateKey: keys.PushPrivate,
		TTL: keptForSeconds, Urgency: webpush.UrgencyHigh, Topic: said.Tag,
	})
}

// contact is the subject of VAPID. Apple refuses one at localhost, so a server without a name of its own gives the domain that is kept for examples.
func (n *Notifier) contact() string {
	host := n.base.Hostname()
	if _, notAddress := netip.ParseAddr(host); notAddress == nil || !strings.Contains(host, ".") || strings.HasSuffix(host, ".localhost") || strings.HasSuffix(host, ".local") {
		host = "example.org"
	}
	return "https://" + host
}

// post is in ntfy's form. All that a user has written is in the body, and none of it in a header.
func (n *Notifier) post(ctx context.Context, to db.Channel, said message) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.Address, strings.NewReader(said.Title+"\n"+said.Body))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{
		"Content-Type": {"text/plain; charset=utf-8"}, "Title": {"Beryl"}, "Click": {n.base.String() + said.Path},
		"Idempotency-Key": {said.Tag}, "X-Sequence-Id": {said.Tag},
	}
	return n.client.Do(request)
}
