package view

import (
	"fmt"
	"io"
	"net/http"
)

// DiagramFrame serves the page in which Mermaid runs. That has no origin and reaches no network, since a diagram is anybody's text.
func DiagramFrame() http.Handler {
	page := fmt.Sprintf(`<!doctype html><meta charset="utf-8"><body><script src=%q></script><script src=%q></script>`, staticURL("mermaid.tiny.js"), staticURL("diagram.js"))
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "sandbox allow-scripts; default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'self'")
		_, _ = io.WriteString(w, page)
	})
}
