package oauth

import (
	"errors"
	"net/http"

	"beryl/internal/base/secret"
	"beryl/internal/base/throttle"
	"beryl/internal/identity/oauthgrant"
	"beryl/internal/serve/httpx"
)

// How many requests a minute the token and revocation endpoints take.
const requestsForClient, refusalsForAddress = 120, 60

// limits keeps an address to so many requests for each client. Made-up clients get round that, so it
// is also kept to so many refusals. Those stop no request that is right, as all may share a proxy's address.
type limits struct{ requests, refusals *throttle.Buckets[string] }

func newLimits() limits {
	return limits{throttle.New[string](requestsForClient), throttle.New[string](refusalsForAddress)}
}

func (l limits) within(r *http.Request, client oauthgrant.Credentials, work func() error) error {
	network := oauthgrant.NetworkOf(httpx.Source(r)).String()
	wait := l.requests.Take(network + string(secret.Hash(client.ID)))
	if wait == 0 {
		err := work()
		if _, refused := errors.AsType[*oauthgrant.Error](err); !refused {
			return err
		} else if wait = l.refusals.Take(network); wait == 0 {
			return err
		}
	}
	refusal := oauthgrant.Refuse(oauthgrant.TooManyRequests, "This address has made too many requests. Try again in %d s.", wait)
	refusal.RetryAfter = wait
	return refusal
}
