package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/internal/base/secret"
	"beryl/internal/postgres"
)

// The baseline reads the same row under the same policies, in the plain way: it begins a
// transaction and looks up the token in one round trip, reads in a second and commits in a third.
const actAsToken = `
	SELECT set_config('role', 'beryl_restricted', true), set_config('beryl.workspace', m.workspace_id::text, true), set_config('beryl.user', u.id::text, true),
	       set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
	       set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)
	FROM tokens t JOIN users u ON u.id = t.user_id
	JOIN workspace_members m ON m.user_id = t.user_id AND m.workspace_id = coalesce(t.workspace_id, m.workspace_id)
	JOIN workspaces w ON w.id = m.workspace_id
	WHERE t.secret_hash = $1 AND t.purpose = 'api' AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now())`

const summaryColumns = "id, project_id, parent_id, title, tags, text_tags, version, created_at, updated_at"

type summary struct {
	ID        uuid.UUID  `json:"id"`
	ProjectID *uuid.UUID `json:"project_id"`
	ParentID  *uuid.UUID `json:"parent_id"`
	Title     string     `json:"title"`
	Tags      []string   `json:"tags"`
	TextTags  []string   `json:"text_tags"`
	Version   int        `json:"version"`
	CreatedAt time.Time  `json:"created_at"`
	UpdatedAt time.Time  `json:"updated_at"`
}

func (s *summary) fields() []any {
	return []any{&s.ID, &s.ProjectID, &s.ParentID, &s.Title, &s.Tags, &s.TextTags, &s.Version, &s.CreatedAt, &s.UpdatedAt}
}

type note struct {
	summary
	Body string `json:"body"`
}

func serveBaseline(ctx context.Context, url string) error {
	config, err := pgxpool.ParseConfig(url + "&pool_max_conns=16")
	if err != nil {
		return err
	}
	config.AfterConnect = postgres.RegisterTypes
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	defer runtime.KeepAlive(make([]byte, 16<<20)) // as Beryl does, to collect less often
	routes := http.NewServeMux()
	routes.Handle("GET /notes/{id}", bare(pool, func(r *http.Request, conn *pgxpool.Conn) (any, error) {
		var n note
		err := conn.QueryRow(r.Context(), `SELECT body, `+summaryColumns+` FROM notes WHERE id = $1`, uuid.MustParse(r.PathValue("id"))).
			Scan(append([]any{&n.Body}, n.fields()...)...)
		return n, err
	}))
	routes.Handle("GET /notes", bare(pool, func(r *http.Request, conn *pgxpool.Conn) (any, error) {
		rows, _ := conn.Query(r.Context(), `SELECT `+summaryColumns+` FROM notes ORDER BY created_at DESC, id DESC LIMIT 50`)
		return pgx.CollectRows(rows, func(row pgx.CollectableRow) (s summary, err error) {
			err = row.Scan(s.fields()...)
			return s, err
		})
	}))
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "listening on", listener.Addr())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	return http.Serve(listener, routes)
}

func bare(pool *pgxpool.Pool, read func(*http.Request, *pgxpool.Conn) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var reply any
		err := pool.AcquireFunc(r.Context(), func(conn *pgxpool.Conn) (err error) {
			var begin pgx.Batch
			begin.Queue("BEGIN READ ONLY")
			begin.Queue(actAsToken, secret.Hash(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")))
			if err := conn.SendBatch(r.Context(), &begin).Close(); err != nil {
				return err
			}
			if reply, err = read(r, conn); err == nil {
				_, err = conn.Exec(r.Context(), "COMMIT")
			}
			return err
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		_ = json.NewEncoder(w).Encode(reply) // fails only if the client has left
	}
}
