package server

import (
	"io"
	"net/http"
	"strings"

	"beryl/gen/model"
	"beryl/internal/argument"
	"beryl/internal/calendar"
	"beryl/internal/fault"
	"beryl/internal/op"
	"beryl/internal/transport"
)

// calendarFeed takes its secret from the address, because calendar programs send no header.
func calendarFeed(service *op.Service) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var feed op.Result
		caller, err := service.AuthenticateFeed(r.Context(), strings.TrimSuffix(r.PathValue("secret"), calendar.Suffix))
		if err == nil {
			feed, err = service.Invoke(r.Context(), caller, calendar.Feed, func() (argument.Values, error) { return argument.Values{}, nil })
		}
		if fault.Is(err, model.ErrorCodeUnauthorized) {
			err = fault.New(model.ErrorCodeNotFound, "There is no such calendar, or it has been revoked.") // 401 would ask for a password
		}
		if err != nil {
			transport.WriteError(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
		w.Header().Set("X-Robots-Tag", "noindex")
		_, _ = io.WriteString(w, feed.Reply.(string))
	})
}
