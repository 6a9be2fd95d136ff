package server

import (
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"beryl/internal/base/observe"
	"beryl/internal/postgres"
)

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
