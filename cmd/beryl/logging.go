package main

import (
	"log/slog"
	"os"

	"beryl/internal/base/observe"
)

type logging struct {
	LogLevel  string `default:"info" enum:"info,warn,error" help:"info logs each request, warn only trouble, and error only failures."`
	LogFormat string `default:"json" enum:"json,text" help:"json or text."`
}

func (l logging) startLogging() {
	options := &slog.HandlerOptions{Level: map[string]slog.Level{"info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}[l.LogLevel]}
	var handler slog.Handler = slog.NewJSONHandler(os.Stderr, options)
	if l.LogFormat == "text" {
		handler = slog.NewTextHandler(os.Stderr, options)
	}
	slog.SetDefault(slog.New(observe.WithRequestIDs(handler)))
}
