package httpx

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// WriteJSON sends a reply.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has left
}

// WriteError sends an error in the one shape, with the status and headers that its code calls for.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	reply := fault.Explain(r.Context(), err)
	code := Announce(w, reply)
	switch {
	case reply.Error == model.ErrorCodeVersionConflict && r.Header.Get("If-Match") != "":
		code = http.StatusPreconditionFailed
	case reply.Error == model.ErrorCodeUnauthorized, reply.Scopes != nil:
		w.Header().Set("WWW-Authenticate", challenge(r, reply))
	}
	WriteJSON(w, code, reply)
}

// RefuseMethod answers a request whose path takes only other methods.
func RefuseMethod(w http.ResponseWriter, r *http.Request, allowed ...string) {
	list := strings.Join(allowed, ", ")
	w.Header().Set("Allow", list)
	WriteError(w, r, fault.New(model.ErrorCodeMethodNotAllowed, "This path takes %s.", list))
}

// Announce says in the headers when a refused request may be tried again, and returns the refusal's HTTP status.
func Announce(w http.ResponseWriter, refusal model.Error) int {
	if refusal.RetryAfter != nil {
		w.Header().Set("Retry-After", strconv.Itoa(*refusal.RetryAfter))
	}
	return status(refusal.Error)
}

func status(code model.ErrorCode) int {
	switch code {
	case model.ErrorCodeInvalidArgument, model.ErrorCodeLimitExceeded, model.ErrorCodeWorkspaceRequired:
		return http.StatusBadRequest
	case model.ErrorCodeUnauthorized:
		return http.StatusUnauthorized
	case model.ErrorCodeInsufficientScope, model.ErrorCodeUnknownWorkspace, model.ErrorCodeForbidden, model.ErrorCodeReadOnly:
		return http.StatusForbidden
	case model.ErrorCodeNotFound:
		return http.StatusNotFound
	case model.ErrorCodeMethodNotAllowed:
		return http.StatusMethodNotAllowed
	case model.ErrorCodeSlugTaken, model.ErrorCodeBrokenLinks, model.ErrorCodeUnclearComment, model.ErrorCodeStillLinked,
		model.ErrorCodeVersionConflict, model.ErrorCodeNoMatch, model.ErrorCodeConfirmRequired, model.ErrorCodeNotRunning:
		return http.StatusConflict
	case model.ErrorCodeIdempotencyConflict:
		return http.StatusUnprocessableEntity
	case model.ErrorCodeTooLarge:
		return http.StatusRequestEntityTooLarge
	case model.ErrorCodeRateLimited:
		return http.StatusTooManyRequests
	case model.ErrorCodeUnavailable:
		return http.StatusServiceUnavailable
	case model.ErrorCodeInternal:
	}
	return http.StatusInternalServerError
}
