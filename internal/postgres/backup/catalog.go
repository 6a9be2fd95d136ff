// Package backup copies the whole database to a file and back.
//
// The file is a zip. backup.json has the format, the schema's version, each table's columns and each
// sequence's value. Each table is in PostgreSQL's COPY text format, which every later version reads.
// Files' content is in its binary format and not compressed, since as text it would be twice as long.
package backup

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/spec"
)

const (
	format     = 2
	headerFile = "backup.json"
)

type header struct {
	Format    int              `json:"format"`
	Schema    int64            `json:"schema"`
	TakenAt   time.Time        `json:"taken_at"`
	Tables    []table          `json:"tables"`
	Sequences map[string]int64 `json:"sequences"`
}

type table struct {
	Name     string   `json:"name"`
	Columns  []string `json:"columns"`
	IsBinary bool     `json:"binary,omitzero"`
}

func (t table) file() string { return "tables/" + t.Name + ".copy" }

// options end a COPY statement.
func (t table) options() string {
	if t.IsBinary {
		return " (FORMAT binary)"
	}
	return ""
}

// withColumns is the table as COPY names it.
func (t table) withColumns() string {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = pgx.Identifier{column}.Sanitize()
	}
	return fmt.Sprintf("%s (%s)", pgx.Identifier{t.Name}.Sanitize(), strings.Join(columns, ", "))
}

func namesOf(tables []table) string {
	names := make([]string, len(tables))
	for i, each := range tables {
		names[i] = pgx.Identifier{each.Name}.Sanitize()
	}
	return strings.Join(names, ", ")
}

// listTables returns those of Beryl's tables that the database has.
func listTables(ctx context.Context, pool *pgxpool.Pool) ([]table, error) {
	rows, _ := pool.Query(ctx, `
		SELECT relname::text, ARRAY(SELECT attname::text FROM pg_attribute
			WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum), relname = 'file_chunks'
		FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname = ANY ($1) ORDER BY relname`, spec.OwnObjects().Relations)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[table])
}

// ownSequences selects those that belong to the tables named in $1.
const ownSequences = `pg_sequences WHERE schemaname = 'public' AND to_regclass(format('%I.%I', schemaname, sequencename)) IN (
	SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refobjid IN (SELECT to_regclass(name) FROM unnest($1::text[]) name))`

func has(tables []table, name string) bool {
	return slices.ContainsFunc(tables, func(each table) bool { return each.Name == name })
}

// settings make values read back as they were written, and make a policy an error in place of a filter.
const settings = `SET LOCAL DateStyle = ISO; SET LOCAL TimeZone = UTC; SET LOCAL client_encoding = UTF8; SET LOCAL bytea_output = hex;
	SET LOCAL row_security = off; SET LOCAL statement_timeout = 0;`

// Analyse gathers the planner's figures for every table.
func Analyse(ctx context.Context, pool *pgxpool.Pool) error {
	tables, err := listTables(ctx, pool)
	if err == nil {
		_, err = pool.Exec(ctx, "ANALYZE (SKIP_LOCKED) "+namesOf(tables))
	}
	return err
}
