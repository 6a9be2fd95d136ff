package view

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"sync"
)

// StaticPrefix is where the files that are built from web/ are served.
const StaticPrefix = "/static/"

//go:embed static
var static embed.FS

// Static serves them for good, as their addresses change when they do.
func Static() http.Handler {
	files := http.FileServerFS(static)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		files.ServeHTTP(w, r)
	})
}

var staticVersion = sync.OnceValue(func() string {
	digest := sha256.New()
	names, _ := static.ReadDir("static") // what is embedded can be read
	for _, name := range names {
		content, _ := static.ReadFile("static/" + name.Name())
		digest.Write(content)
	}
	return fmt.Sprintf("%.6x", digest.Sum(nil))
})

func staticURL(name string) string { return StaticPrefix + name + "?" + staticVersion() }
