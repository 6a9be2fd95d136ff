package server

import (
	"fmt"
	"net/http"

	"beryl/internal/postgres"
	"beryl/internal/serve/httpx"
)

const alivePath = "/healthz"

func isAlive(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }

func isReady(database *postgres.Database) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, err := database.Exec(r.Context(), "SELECT"); err != nil {
			httpx.WriteError(w, r, err)
		} else {
			isAlive(w, r)
		}
	}
}
