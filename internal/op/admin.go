package op

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/op/history"
	"beryl/internal/postgres"
)

// Administer runs work in one transaction outside row-level security, for whoever runs the server
// or for internal/identity/session. Such work is done one at a time.
func Administer(ctx context.Context, database *postgres.Database, name string, work func(*Admin) error) error {
	return AdministerWorkspace(ctx, database, uuid.Nil, name, func(admin *Admin) error {
		if err := admin.DB.LockAccounts(ctx); err != nil {
			return err
		}
		return work(admin)
	})
}

// AdministerWorkspace is Administer for work that changes no account and may have to wait for a
// workspace's other writes. Sign-ins do not wait with it.
func AdministerWorkspace(ctx context.Context, database *postgres.Database, workspace uuid.UUID, name string, work func(*Admin) error) error {
	return database.InLane(ctx, postgres.Lane{Workspace: workspace, Writes: true}, func() error {
		return pgx.BeginFunc(ctx, database, func(tx pgx.Tx) error {
			admin := &Admin{DB: db.New(tx), name: name}
			if err := admin.DB.LimitLockWait(ctx); err != nil {
				return err
			}
			return work(admin)
		})
	})
}

// Admin is one privileged transaction.
type Admin struct {
	DB *db.Queries
	// Actor is whom the history names. It starts as the command line.
	Actor history.Actor
	name  string
}

// Record notes a change in a workspace's history.
func (a *Admin) Record(ctx context.Context, workspace uuid.UUID, entries ...history.Entry) error {
	for i := range entries {
		entries[i].Position = i + 1
	}
	return history.Save(ctx, a.DB, history.Header{Workspace: workspace, ID: NewID(), Operation: a.name, Actor: a.Actor}, entries...)
}
