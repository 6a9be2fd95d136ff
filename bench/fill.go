package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"beryl/gen/model"
	"beryl/gen/operation"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/record/search"
	"beryl/internal/transfer/importer"
	"beryl/internal/transfer/obsidian"
)

// fill imports the notes, and leaves the database as it would be after a while.
func (s *site) fill(ctx context.Context, database *postgres.Database, o options) error {
	if err := search.RebuildIfStale(ctx, database, func() {}); err != nil {
		return err
	}
	for i := 1; i < o.Workspaces; i++ {
		if _, err := s.addWorkspace(ctx, database, fmt.Sprint("user", i, "@localhost"), 90); err != nil {
			return err
		}
	}
	workspace, err := s.addWorkspace(ctx, database, "owner@localhost", o.Notes)
	if err != nil {
		return err
	}
	if err := search.Pack(ctx, database); err != nil {
		return err
	}
	for _, statement := range []string{"VACUUM ANALYZE", "CHECKPOINT"} {
		if _, err := database.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return database.QueryRow(ctx, `SELECT array_agg(id::text) FILTER (WHERE parent_id IS NULL), array_agg(id::text) FILTER (WHERE parent_id IS NOT NULL)
		FROM notes WHERE workspace_id = $1 AND NOT was_folder`, workspace).Scan(&s.plain, &s.linked)
}

func (s *site) addWorkspace(ctx context.Context, database *postgres.Database, email string, notes int) (workspace uuid.UUID, err error) {
	var caller *op.Caller
	err = op.Administer(ctx, database, "bench", func(admin *op.Admin) (err error) {
		if workspace, err = account.AddUser(ctx, admin, email, "Europe/Lisbon"); err != nil {
			return err
		}
		if s.token, err = account.CreateToken(ctx, admin, account.TokenRequest{Email: email, Name: "bench", Scopes: op.UsualScopes}); err != nil {
			return err
		}
		caller, err = account.Caller(ctx, admin, email, nil)
		return err
	})
	if err != nil {
		return workspace, err
	}
	dir, err := os.MkdirTemp("", "beryl-bench-")
	if err != nil {
		return workspace, err
	}
	defer os.RemoveAll(dir)
	if err := s.writeVault(dir, notes); err != nil {
		return workspace, err
	}
	admitted, err := op.AdmitInput(caller, operation.ImportObsidian.Operation, model.ImportObsidianInput{})
	if err == nil {
		_, err = op.NewService(database, op.Options{}).Run(ctx, admitted, obsidian.Incoming{Input: importer.Input{Folder: os.DirFS(dir)}})
	}
	return workspace, err
}

func (s *site) writeVault(dir string, notes int) error {
	plain := notes - notes/10
	for n := range notes {
		folder, body := dir, s.language.Note(n)["body"].(string)
		if n >= plain {
			folder = filepath.Join(dir, fmt.Sprint("Folder ", n/100))
			for range 3 {
				body += fmt.Sprintf(" [[Note %d]]", plain+s.language.IntN(notes-plain))
			}
		}
		// The oldest are in folders, so that the newest 50 are like the baseline's.
		path, date := filepath.Join(folder, fmt.Sprintf("Note %d.md", n)), time.Now().Add(-time.Duration(n+1)*time.Minute)
		if err := cmp.Or(os.MkdirAll(folder, 0o700), os.WriteFile(path, []byte(body), 0o600), os.Chtimes(path, date, date), os.Chtimes(folder, date, date)); err != nil {
			return err
		}
	}
	return nil
}
