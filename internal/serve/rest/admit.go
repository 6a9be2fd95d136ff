package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/observe"
	"beryl/internal/op"
	"beryl/internal/op/argument"
	"beryl/internal/serve/httpx"
)

// admission is what the strict server's handlers need beyond their request objects.
type admission struct {
	op.Admitted
	upload  upload
	header  http.Header // the reply's
	request *http.Request
}

type admissionKey struct{}

func admissionOf(ctx context.Context) admission { return ctx.Value(admissionKey{}).(admission) }

// admit runs ahead of the strict server, which binds a request to Go types but validates nothing.
// The strict server then sees only arguments that op has cleaned.
func admit(authenticate Authenticator, operation *op.Operation, bind http.HandlerFunc) http.Handler {
	serve := func(w http.ResponseWriter, r *http.Request) error {
		observe.Of(r.Context()).Name = operation.ID
		caller, err := authenticate(r)
		if err != nil {
			return err
		}
		admitted := admission{header: w.Header(), request: r}
		admitted.Admitted, err = op.Admit(caller, operation, func() (argument.Values, error) { return gather(w, r, operation) })
		if err != nil {
			return err
		}
		if operation.Upload != nil {
			if admitted.upload, err = spool(w, r, *operation.Upload); err != nil {
				return err
			}
			defer admitted.upload.Close()
		}
		r = r.WithContext(context.WithValue(r.Context(), admissionKey{}, admitted))
		if err := scatter(admitted.Values, r, operation); err != nil {
			return err
		}
		bind(w, r)
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := serve(w, r); err != nil {
			httpx.WriteError(w, r, err)
		}
	})
}

// gather collects the arguments from a request's body, query and path. None is ignored, wherever it is.
func gather(w http.ResponseWriter, r *http.Request, operation *op.Operation) (argument.Values, error) {
	values := argument.Values{}
	if operation.Upload == nil {
		body, err := httpx.ReadBody(w, r, limit.Request)
		if err != nil {
			return nil, err
		}
		if values, err = argument.Decode(body); err != nil {
			return nil, err
		}
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(model.ErrorCodeInvalidArgument, "The query string cannot be read (%v). Percent-encode its values.", err)
	}
	for name := range operation.Input.Fields {
		if value := r.PathValue(name); value != "" {
			query.Add(name, value)
		}
	}
	if err := addIfMatch(values, r, operation); err != nil {
		return nil, err
	}
	for name, given := range query {
		for _, value := range given {
			if earlier, twice := values[name]; twice && earlier != nil && earlier != any(value) {
				return nil, fault.Invalid(fault.Shorten(name), "is given twice with different values. Send it once.")
			}
			values[name] = value
		}
	}
	return values, nil
}

// scatter is the reverse of gather: it puts each argument where the OpenAPI document has it.
func scatter(values argument.Values, r *http.Request, operation *op.Operation) error {
	rest := maps.Clone(values)
	for name, value := range values {
		if r.PathValue(name) != "" {
			r.SetPathValue(name, fmt.Sprint(value))
			delete(rest, name)
		}
	}
	if operation.JSONBody {
		body, err := json.Marshal(rest)
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		r.Header.Set("Content-Type", "application/json")
		return err
	}
	query := url.Values{}
	for name, value := range rest {
		query.Set(name, fmt.Sprint(value))
	}
	r.URL.RawQuery = query.Encode()
	return nil
}
