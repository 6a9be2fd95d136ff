package op

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"
	"unicode/utf8"

	"beryl/gen/db"
	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/postgres"
)

// A browser may send a write again for as long as its login can lie unused.
const keyLifetime, browsersKeyLifetime = 24 * time.Hour, 31 * 24 * time.Hour

func forgetOldKeys(ctx context.Context, queries *db.Queries) error {
	return queries.ForgetIdempotentWrites(ctx, time.Now().Add(-browsersKeyLifetime), time.Now().Add(-keyLifetime))
}

// ForgetOldKeys erases the replies that are kept for keys past their day, also of users who have stopped writing.
func ForgetOldKeys(ctx context.Context, database *postgres.Database) error {
	return forgetOldKeys(ctx, db.New(database))
}

// once does a write, unless the token has done it with this key before, and then it answers as it did then.
// The key is claimed in the write's own transaction, so a call that fails leaves it free.
func (c *Call) once(ctx context.Context, input any, write func() (Result, error)) (Result, error) {
	key := c.Caller.IdempotencyKey
	if utf8.RuneCountInString(key) > limit.IdempotencyKey.Max {
		return Result{}, fault.Over("", limit.IdempotencyKey, "Send a shorter one, such as a UUID.")
	}
	call, err := json.Marshal([]any{c.operation.ID, c.Caller.Brief, input})
	if err != nil {
		return Result{}, err
	}
	// The key salts the call's digest, since the arguments may hold a password.
	keyDigest, callDigest := digest(c.Caller.TokenID[:], key), digest(call, key)
	if err := forgetOldKeys(ctx, c.DB); err != nil {
		return Result{}, err
	}
	if claimed, err := c.DB.ClaimIdempotencyKey(ctx, keyDigest, callDigest, c.Caller.IsLogin); err != nil {
		return Result{}, err
	} else if !claimed {
		return c.replay(ctx, keyDigest, callDigest)
	}
	result, err := write()
	if err != nil {
		return result, err
	}
	reply, err := json.Marshal(result.Reply)
	if err != nil {
		return result, err
	}
	return result, c.DB.SaveIdempotentWrite(ctx, keyDigest, result.ChangeID, reply)
}

func (c *Call) replay(ctx context.Context, keyDigest, callDigest []byte) (Result, error) {
	first, err := c.DB.GetIdempotentWrite(ctx, keyDigest)
	switch {
	case err != nil:
		return Result{}, err
	case !bytes.Equal(first.CallDigest, callDigest):
		return Result{}, fault.New(model.ErrorCodeIdempotencyConflict,
			"This Idempotency-Key was used for another call, so nothing changed. Send a new key with each new write.")
	case first.Reply == nil:
		return Result{}, fault.New(model.ErrorCodeIdempotencyConflict,
			"This call was carried out already. Its reply was erased when the trash was emptied.")
	}
	output, err := c.operation.handler.decode(first.Reply)
	return Result{Reply: output, ChangeID: first.ChangeID}, err
}

func digest(content []byte, key string) []byte {
	sum := sha256.Sum256(append(bytes.Clone(content), key...))
	return sum[:]
}
