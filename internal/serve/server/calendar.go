package server

import (
	"io"
	"net/http"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/feature/agenda"
	"beryl/internal/op"
	"beryl/internal/serve/httpx"
)

// calendarFeed takes its secret from the address, because calendar programs send no header.
func calendarFeed(service *op.Service) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var feed string
		caller, err := service.AuthenticateFeed(r.Context(), strings.TrimSuffix(r.PathValue("secret"), agenda.CalendarSuffix))
		if err == nil {
			feed, err = agenda.Calendar.Invoke(r.Context(), service, caller, struct{}{})
		}
		if fault.Is(err, model.ErrorCodeUnauthorized) {
			err = fault.New(model.ErrorCodeNotFound, "There is no such calendar, or it has been revoked.") // 401 would ask for a password
		}
		if err != nil {
			httpx.WriteError(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "text/calendar; charset=utf-8")
		w.Header().Set("X-Robots-Tag", "noindex")
		_, _ = io.WriteString(w, feed)
	})
}
