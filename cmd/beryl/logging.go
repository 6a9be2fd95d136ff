package main

import (
	"log/slog"
	"os"

	"beryl/internal/observe"
)

type logging struct {
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"info logs each request; warn logs only trouble."`
	LogFormat string     `default:"json" enum:"json,text" help:"json or text."`
}

func (l logging) startLogging() {
	options := &slog.HandlerOptions{Level: l.LogLevel}
	var handler slog.Handler = slog.NewJSONHandler(os.Stderr, options)
	if l.LogFormat == "text" {
		handler = slog.NewTextHandler(os.Stderr, options)
	}
	slog.SetDefault(slog.New(observe.WithRequestIDs(handler)))
}
