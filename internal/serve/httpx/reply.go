package httpx

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"beryl/gen/model"
	"beryl/internal/base/fault"
)

// WriteJSON sends a reply.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	WriteEncoded(w, status, append(Encode(body), '\n'))
}

// WriteEncoded sends a reply that is JSON already.
func WriteEncoded(w http.ResponseWriter, status int, encoded []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(encoded)))
	w.WriteHeader(status)
	_, _ = w.Write(encoded) // fails only if the client has left
}

// The generated types' tags are meant as encoding/json reads them.
var encoding = json.JoinOptions(jsonv1.OmitEmptyWithLegacySemantics(true), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// Encode leaves <, > and & as they are, since a model reads a tool's result as text.
func Encode(value any) []byte {
	encoded, err := json.Marshal(value, encoding)
	if err != nil {
		panic(err) // every reply is one of Beryl's own types
	}
	return encoded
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
