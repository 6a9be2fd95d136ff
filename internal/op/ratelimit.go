package op

import (
	"math"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"beryl/gen/model"
	"beryl/internal/fault"
)

// limiter gives each token a bucket that holds a minute's calls. Only real tokens get one.
type limiter struct {
	perMinute int
	buckets   *lru.Cache[uuid.UUID, *rate.Limiter]
}

func newLimiter(perMinute int) limiter {
	buckets, _ := lru.New[uuid.UUID, *rate.Limiter](50_000) // fails only for a size below 1
	return limiter{perMinute, buckets}
}

func (l *limiter) count(token uuid.UUID) error {
	if l.perMinute == 0 {
		return nil
	}
	perSecond := float64(l.perMinute) / time.Minute.Seconds()
	bucket, found := l.buckets.Get(token)
	if !found {
		bucket = rate.NewLimiter(rate.Limit(perSecond), l.perMinute)
		if rival, lost, _ := l.buckets.PeekOrAdd(token, bucket); lost {
			bucket = rival
		}
	}
	if bucket.Allow() {
		return nil
	}
	wait := max(1, int(math.Ceil((1-bucket.Tokens())/perSecond)))
	refusal := fault.New(model.ErrorCodeRateLimited,
		"A token can make %d calls a minute. Try again in %d s.", l.perMinute, wait)
	refusal.Reply.Limit, refusal.Reply.RetryAfter = &l.perMinute, &wait
	return refusal
}
