package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/google/uuid"

	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/postgres/cluster"
	"beryl/internal/record"
	"beryl/internal/record/search"
)

// storage is the flags of every command that opens the database.
type storage struct {
	Data        string `type:"path" default:"${data}" placeholder:"DIR" help:"The data folder; ${default} unless set"`
	DatabaseURL string `placeholder:"URL" help:"A PostgreSQL database to use in place of the one in the data folder."`

	mayCreate bool // set by the commands that can be the first on a folder
}

func defaultDataDir() string {
	if os.Geteuid() == 0 {
		return "/var/lib/beryl"
	}
	return filepath.Join(xdg.DataHome, "beryl")
}

func (s storage) location() postgres.Location {
	return postgres.Location{URL: s.DatabaseURL, Cluster: cluster.Options{Dir: s.Data, MustExist: !s.mayCreate, Progress: os.Stderr}}
}

// with opens the database for as long as work runs.
func (s storage) with(ctx context.Context, work func(*postgres.Database) error) error {
	database, err := s.location().Open(ctx)
	if err != nil {
		return err
	}
	err = record.Rebuild(ctx, database, func() { fmt.Fprintln(os.Stderr, "Working out links and tags again, as this version needs.") })
	if err == nil {
		err = work(database)
	}
	return errors.Join(err, database.Close())
}

// administer opens the database for one privileged transaction, which the history knows by name.
func (s storage) administer(ctx context.Context, name string, work func(*op.Admin) error) error {
	return s.with(ctx, func(database *postgres.Database) error { return op.Administer(ctx, database, name, work) })
}

// administerWorkspace is administer for work that changes no account, so that sign-ins do not wait for it.
func (s storage) administerWorkspace(ctx context.Context, name string, work func(*op.Admin) error) error {
	return s.with(ctx, func(database *postgres.Database) error {
		return op.AdministerWorkspace(ctx, database, uuid.Nil, name, work)
	})
}

// renewIndex comes before anything that writes records.
func renewIndex(ctx context.Context, database *postgres.Database) error {
	return search.RebuildIfStale(ctx, database, func() {
		fmt.Fprintln(os.Stderr, "Rebuilding the search index, because this version reads words differently.")
	})
}
