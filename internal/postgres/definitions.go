package postgres

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/spec"
)

// Each function and view that spec/definitions makes gets a comment, which is this and the definitions' digest.
const definitionMark = "Beryl's definitions "

// dropDefinitions lists the statements that remove whichever version's definitions a database has.
const dropDefinitions = `
	SELECT format('DROP POLICY %I ON %I', policyname, tablename) FROM pg_policies WHERE schemaname = 'public' AND tablename = ANY ($2)
	UNION ALL
	SELECT 'DROP VIEW ' || string_agg(oid::regclass::text, ', ') FROM pg_class
	WHERE relnamespace = 'public'::regnamespace AND relkind = 'v' AND starts_with(obj_description(oid, 'pg_class'), $1) HAVING count(*) > 0
	UNION ALL
	SELECT 'DROP FUNCTION ' || string_agg(oid::regprocedure::text, ', ') FROM pg_proc p
	WHERE pronamespace = 'public'::regnamespace AND starts_with(obj_description(oid, 'pg_proc'), $1)
	  AND NOT EXISTS (SELECT FROM pg_depend WHERE refobjid = p.oid AND classid = 'pg_attrdef'::regclass) HAVING count(*) > 0`

// markDefinitions lists the statements that mark the functions and views which this transaction has made.
const markDefinitions = `
	SELECT format('COMMENT ON VIEW %s IS %L', oid::regclass, $1::text) FROM pg_class WHERE relkind = 'v' AND xmin = pg_current_xact_id()::xid
	UNION ALL
	SELECT format('COMMENT ON FUNCTION %s IS %L', oid::regprocedure, $1::text) FROM pg_proc WHERE xmin = pg_current_xact_id()::xid`

// undefine clears the way for migrations. With no policy, a table shows nothing meanwhile.
func undefine(ctx context.Context, tx pgx.Tx) error {
	return runListed(ctx, tx, dropDefinitions, definitionMark, spec.OwnObjects().Relations)
}

// define gives the database this version's functions, views and policies, unless it has them.
func (d *Database) define(ctx context.Context) error {
	mark := fmt.Sprintf("%s%x", definitionMark, sha256.Sum256([]byte(spec.Definitions())))
	return pgx.BeginFunc(ctx, d, func(tx pgx.Tx) error {
		var isCurrent bool
		err := tx.QueryRow(ctx, `SELECT obj_description(to_regclass('records'), 'pg_class') IS NOT DISTINCT FROM $1`, mark).Scan(&isCurrent)
		if err != nil || isCurrent {
			return err
		}
		if err := undefine(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, spec.Definitions()); err != nil {
			return err
		}
		return runListed(ctx, tx, markDefinitions, mark)
	})
}

// runListed runs the statements that a query lists.
func runListed(ctx context.Context, on db.DBTX, query string, args ...any) error {
	rows, _ := on.Query(ctx, query, args...)
	statements, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil {
		_, err = on.Exec(ctx, strings.Join(statements, ";"))
	}
	return err
}
