package view

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// Worker serves the service worker from the top, so that it covers all pages. It changes whenever the files that it keeps do.
func Worker() http.Handler {
	script, _ := static.ReadFile("static/worker.js") // what is embedded can be read
	kept, _ := json.Marshal([]string{staticURL("app.js"), staticURL("app.css"), staticURL("beryl.svg"), staticURL("task.js")})
	return serveBytes("text/javascript", fmt.Appendf(nil, "const statics = %s;\n%s", kept, script))
}

// Manifest is what makes the app installable, and a target for sharing.
func Manifest() http.Handler {
	manifest, _ := json.Marshal(values{ // it has only texts
		"name": "Beryl", "short_name": "Beryl", "id": "/", "start_url": "/", "scope": "/", "display": "standalone", "background_color": "#ffffff", "theme_color": "#0f8a7b",
		"icons": []values{
			{"src": staticURL("beryl.svg"), "sizes": "any", "type": "image/svg+xml"},
			{"src": staticURL("beryl.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
		},
		"shortcuts": []values{{"name": "Capture", "url": "/capture"}},
		"share_target": values{
			"action": "/capture", "method": "POST", "enctype": "multipart/form-data",
			"params": values{"title": "title", "text": "text", "url": "url", "files": []values{{"name": "files", "accept": []string{"image/*", "application/pdf"}}}},
		},
	})
	return serveBytes("application/manifest+json", manifest)
}

func serveBytes(mediaType string, content []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		_, _ = w.Write(content)
	})
}
