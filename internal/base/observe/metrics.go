package observe

import (
	"context"
	"log/slog"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var (
	requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "beryl_requests_total", Help: "Requests by operation or route, HTTP status and error code.",
	}, []string{"name", "status", "refusal"})
	durations = promauto.NewHistogramVec(prometheus.HistogramOpts{
		Name: "beryl_request_duration_seconds", Help: "How long requests took.", Buckets: prometheus.ExponentialBuckets(0.001, 3, 10),
	}, []string{"name"})
	chores = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "beryl_chores_total", Help: "Turns of the work in the background.",
	}, []string{"name", "failed"})
)

// Chore counts a turn of background work, and logs its failure.
func Chore(ctx context.Context, name string, err error) {
	chores.WithLabelValues(name, strconv.FormatBool(err != nil)).Inc()
	if err != nil {
		slog.LogAttrs(ctx, slog.LevelWarn, "could not "+name, Cause(err))
	}
}

// Gauge adds a figure that is read when the metrics are.
func Gauge(name, help string, read func() int32) {
	promauto.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
}
