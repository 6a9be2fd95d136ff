package op

import (
	"math"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"beryl/gen/model"
	"beryl/internal/fault"
)

// limiter gives each token a bucket that holds a minute's calls. Only real tokens get one.
type limiter struct {
	perMinute int
	buckets   sync.Map
}

func (l *limiter) count(token uuid.UUID) error {
	if l.perMinute == 0 {
		return nil
	}
	perSecond := float64(l.perMinute) / time.Minute.Seconds()
	stored, found := l.buckets.Load(token)
	if !found {
		stored, _ = l.buckets.LoadOrStore(token, rate.NewLimiter(rate.Limit(perSecond), l.perMinute))
	}
	bucket := stored.(*rate.Limiter)
	if bucket.Allow() {
		return nil
	}
	wait := max(1, int(math.Ceil((1-bucket.Tokens())/perSecond)))
	refusal := fault.New(model.ErrorCodeRateLimited,
		"A token can make %d calls a minute. Try again in %d s.", l.perMinute, wait)
	refusal.Reply.Limit, refusal.Reply.RetryAfter = &l.perMinute, &wait
	return refusal
}
