package server

import (
	"fmt"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"beryl/internal/observe"
	"beryl/internal/postgres"
	"beryl/internal/transport"
)

const alivePath = "/healthz"

func isAlive(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }

func isReady(database *postgres.Database) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := postgres.Promptly(r.Context())
		defer cancel()
		if err := database.Ping(ctx); err != nil {
			transport.WriteError(w, r, err)
		} else {
			isAlive(w, r)
		}
	}
}

// Metrics returns the handler of the address that is not public. A process can have one.
func Metrics(database *postgres.Database) http.Handler {
	observe.Gauge("beryl_database_connections_in_use", "Connections that are lent out.", func() int32 { return database.Stat().AcquiredConns() })
	observe.Gauge("beryl_database_calls_waiting", "Calls that wait for a connection.", database.Waiting)
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.Handler())
	routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return routes
}
