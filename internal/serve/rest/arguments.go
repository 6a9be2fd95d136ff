package rest

import (
	"net/url"
	"strings"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/op/argument"
	"beryl/internal/serve/httpx"
)

// arguments collects them from a request's body, query and path. None is ignored, wherever it is.
func (e exchange) arguments() (argument.Values, error) {
	values := argument.Values{}
	if e.operation.Upload == nil {
		body, err := httpx.ReadBody(e.w, e.r, limit.Request)
		if err != nil {
			return nil, err
		}
		if values, err = argument.Decode(body); err != nil {
			return nil, err
		}
	}
	query, err := url.ParseQuery(e.r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(model.ErrorCodeInvalidArgument, "The query string cannot be read (%v). Percent-encode its values.", err)
	}
	for name := range e.operation.Input.Fields {
		if value := e.r.PathValue(name); value != "" {
			query.Add(name, value)
		}
	}
	if err := addIfMatch(values, e.r, e.operation); err != nil {
		return nil, err
	}
	for name, given := range query {
		if field := e.operation.Input.Fields[name]; field != nil && field.Type == "array" && values[name] == nil && !strings.HasPrefix(given[0], "[") {
			items := make([]any, len(given))
			for i, item := range given {
				items[i] = item
			}
			values[name] = items
			continue
		}
		for _, value := range given {
			if earlier, twice := values[name]; twice && earlier != nil && earlier != any(value) {
				return nil, fault.Invalid(fault.Shorten(name), "is given twice with different values. Send it once.")
			}
			values[name] = value
		}
	}
	return values, nil
}
