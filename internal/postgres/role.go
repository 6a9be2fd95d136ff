package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// prepareRestrictedRole makes the role if need be, and checks that the policies hold for it.
func (d *Database) prepareRestrictedRole(ctx context.Context) error {
	if err := d.setUpRestrictedRole(ctx); err != nil {
		return err
	}
	if err := d.asRestricted(ctx, `SELECT row_security_active('notes')`); err != nil {
		return fmt.Errorf("row-level security does not hold for the role %s, which must be "+
			"NOSUPERUSER and NOBYPASSRLS, own nothing and have USAGE on the schema public: %w", pgx.Identifier{d.RestrictedRole}.Sanitize(), err)
	}
	return nil
}

func (d *Database) setUpRestrictedRole(ctx context.Context) error {
	role := pgx.Identifier{d.RestrictedRole}.Sanitize()
	if d.asRestricted(ctx, `SELECT true`) != nil {
		create := "CREATE ROLE " + role + " NOLOGIN"
		grant := "GRANT " + role + " TO " + pgx.Identifier{d.login}.Sanitize()
		// Either may fail because it has been done already, so only the outcome counts.
		_, createErr := d.Exec(ctx, create)
		_, grantErr := d.Exec(ctx, grant)
		if d.asRestricted(ctx, `SELECT true`) != nil {
			return fmt.Errorf("requests run as the role %s, which this login may not set up. "+
				"Run this as a PostgreSQL superuser, then start Beryl again:\n\n    %s;\n    %s;\n\n%w",
				role, create, grant, errors.Join(createErr, grantErr))
		}
	}

	return d.setGrants(ctx)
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
