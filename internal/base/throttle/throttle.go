// Package throttle counts requests in one process.
package throttle

import (
	"math"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// Buckets gives each key a bucket that holds a minute's requests.
type Buckets[Key comparable] struct {
	perMinute int
	byKey     *lru.Cache[Key, *rate.Limiter]
}

// New takes zero for no limit.
func New[Key comparable](perMinute int) *Buckets[Key] {
	byKey, _ := lru.New[Key, *rate.Limiter](50_000) // fails only for a size below 1
	return &Buckets[Key]{perMinute, byKey}
}

// Take counts a request. It returns zero, or else the seconds to wait.
func (b *Buckets[Key]) Take(key Key) int {
	if b.perMinute == 0 {
		return 0
	}
	perSecond := float64(b.perMinute) / time.Minute.Seconds()
	bucket, found := b.byKey.Get(key)
	if !found {
		bucket = rate.NewLimiter(rate.Limit(perSecond), b.perMinute)
		if rival, lost, _ := b.byKey.PeekOrAdd(key, bucket); lost {
			bucket = rival
		}
	}
	if bucket.Allow() {
		return 0
	}
	return max(1, int(math.Ceil((1-bucket.Tokens())/perSecond)))
}
