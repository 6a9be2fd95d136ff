// Package transport is the HTTP that REST and MCP have in common.
package transport

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/fault"
	"beryl/internal/op"
)

// Authenticate finds the caller of the API at a path from a request's bearer token. It looks at no cookie.
func Authenticate(service *op.Service, r *http.Request, path string) (*op.Caller, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	caller, err := service.Authenticate(r.Context(), strings.TrimSpace(token), r.Header.Get(op.WorkspaceHeader), path)
	if err == nil {
		caller.IdempotencyKey = r.Header.Get("Idempotency-Key")
	}
	return caller, err
}

// ReadBody returns a request's body, if it is within the limit for a request.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	var body bytes.Buffer
	_, err := CopyBody(&body, w, r, limit.Request)
	return body.Bytes(), err
}

// ReadForm decodes a query string or a form's body, and refuses one that is not text.
func ReadForm(encoded string) (url.Values, error) {
	form, err := url.ParseQuery(encoded)
	if text := fmt.Sprint(form); err != nil || strings.ContainsRune(text, 0) || !utf8.ValidString(text) {
		return url.Values{}, fault.Refusal("the form holds something that is not text")
	}
	return form, nil
}

// CopyBody copies a request's body up to a limit. One that declares a greater length is not read at all.
func CopyBody(to io.Writer, w http.ResponseWriter, r *http.Request, most limit.Limit) (int64, error) {
	if r.ContentLength > int64(most.Max) {
		return 0, tooLarge(most)
	}
	return io.Copy(to, bodyReader{http.MaxBytesReader(w, r.Body, int64(most.Max)), most})
}

// bodyReader blames the sender for what goes wrong in reading, which io.Copy would mix up with writing.
type bodyReader struct {
	body io.Reader
	most limit.Limit
}

func (b bodyReader) Read(into []byte) (int, error) {
	n, err := b.body.Read(into)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = tooLarge(b.most)
	} else if err != nil && !errors.Is(err, io.EOF) {
		err = fault.New(model.ErrorCodeInvalidArgument, "The request's body was cut off. Send it again.")
	}
	return n, err
}

func tooLarge(most limit.Limit) error { return fault.Over("", most, "Send less.") }
