package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// missingGrants lists the grants that the restricted role, $1, lacks. It gets the tables that have
// row-level security, the views that apply it, and the functions that are meant to reach past it.
// They are made here and not in a migration because the role's name depends on the login, and
// so that a dump can be restored without them.
const missingGrants = `
	SELECT format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %I', oid::regclass, $1::name)
	FROM pg_class
	WHERE relnamespace = 'public'::regnamespace AND pg_has_role(relowner, 'USAGE')
	  AND (relrowsecurity OR 'security_invoker=true' = ANY (reloptions))
	  AND NOT has_table_privilege($1, oid, 'SELECT')
	UNION ALL
	SELECT format('REVOKE ALL ON FUNCTION %s FROM PUBLIC; GRANT EXECUTE ON FUNCTION %1$s TO %2$I', oid::regprocedure, $1::name)
	FROM pg_proc
	WHERE pronamespace = 'public'::regnamespace AND pg_has_role(proowner, 'USAGE') AND prosecdef
	  AND (has_function_privilege('public', oid, 'EXECUTE') OR NOT has_function_privilege($1, oid, 'EXECUTE'))`

func (d *Database) prepareRestrictedRole(ctx context.Context, login string) error {
	role := pgx.Identifier{d.RestrictedRole}.Sanitize()
	if d.asRestricted(ctx, `SELECT true`) != nil {
		create := "CREATE ROLE " + role + " NOLOGIN"
		grant := "GRANT " + role + " TO " + pgx.Identifier{login}.Sanitize()
		// Either may fail because it has been done already, so only the outcome counts.
		_, createErr := d.Exec(ctx, create)
		_, grantErr := d.Exec(ctx, grant)
		if d.asRestricted(ctx, `SELECT true`) != nil {
			return fmt.Errorf("requests run as the role %s, which this login may not set up. "+
				"Run this as a PostgreSQL superuser, then start Beryl again:\n\n    %s;\n    %s;\n\n%w",
				role, create, grant, errors.Join(createErr, grantErr))
		}
	}

	rows, _ := d.Query(ctx, missingGrants, d.RestrictedRole)
	grants, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return fmt.Errorf("list the grants of %s: %w", role, err)
	}
	if _, err := d.Exec(ctx, strings.Join(grants, ";")); err != nil {
		return fmt.Errorf("grant tables to %s: %w", role, err)
	}

	if err := d.asRestricted(ctx, `SELECT row_security_active('notes')`); err != nil {
		return fmt.Errorf("row-level security does not hold for the role %s, which must be "+
			"NOSUPERUSER and NOBYPASSRLS, own nothing and have USAGE on the schema public: %w", role, err)
	}
	return nil
}

// asRestricted fails unless the restricted role can be taken on and then finds a condition true.
func (d *Database) asRestricted(ctx context.Context, condition string) error {
	return pgx.BeginFunc(ctx, d, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT set_config('role', $1, true)`, d.RestrictedRole); err != nil {
			return err
		}
		var holds bool
		if err := tx.QueryRow(ctx, condition).Scan(&holds); err != nil || holds {
			return err
		}
		return errors.New("the check answered false")
	})
}
