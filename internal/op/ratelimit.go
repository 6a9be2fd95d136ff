package op

import (
	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// countCall takes only real tokens, so that made-up ones push no bucket out.
func (s *Service) countCall(token uuid.UUID) error {
	wait := s.calls.Take(token)
	if wait == 0 {
		return nil
	}
	refusal := fault.New(model.ErrorCodeRateLimited, "A token can make %d calls a minute. Try again in %d s.", s.options.CallsPerMinute, wait)
	refusal.Reply.Limit, refusal.Reply.RetryAfter = new(s.options.CallsPerMinute), &wait
	return refusal
}
