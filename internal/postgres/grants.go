package postgres

import (
	"context"
	"fmt"

	"beryl/spec"
)

// wrongGrants lists the statements that leave Beryl's objects open to their owner and the restricted
// role, $1, alone. That role gets the tables that have row-level security, the views that apply it,
// and the functions. A server may have given other roles everything by default, as Supabase does.
const wrongGrants = `
	WITH relations AS (
		SELECT * FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname = ANY ($2) AND pg_has_role(relowner, 'USAGE')
	), own (object, owner, acl, privileges) AS (
		SELECT format('TABLE %s', oid::regclass), relowner, relacl,
		       CASE WHEN relrowsecurity OR 'security_invoker=true' = ANY (reloptions) THEN '{DELETE,INSERT,SELECT,UPDATE}'::text[] END
		FROM relations
		UNION ALL
		SELECT format('SEQUENCE %s', s.oid::regclass), s.relowner, s.relacl, NULL
		FROM pg_depend d JOIN pg_class s ON s.oid = d.objid AND s.relkind = 'S'
		WHERE d.classid = 'pg_class'::regclass AND d.refobjid IN (SELECT oid FROM relations)
		UNION ALL
		SELECT format('FUNCTION %s', oid::regprocedure), proowner, coalesce(proacl, acldefault('f', proowner)), '{EXECUTE}'
		FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND pg_has_role(proowner, 'USAGE')
		  AND strpos($3, format('FUNCTION %s(', proname)) > 0 AND strpos($3, format('$$%s$$', prosrc)) > 0
	), held AS (
		SELECT object, grantee, grantee = to_regrole(quote_ident($1)) AND array_agg(privilege_type ORDER BY privilege_type) = privileges AS is_right
		FROM own, aclexplode(acl) WHERE grantee <> owner GROUP BY object, grantee, privileges
	)
	SELECT statement FROM (
		SELECT 1, format('REVOKE ALL ON %s FROM %s CASCADE', object, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
		FROM held WHERE is_right IS NOT true
		UNION ALL
		SELECT 2, format('GRANT %s ON %s TO %I', array_to_string(privileges, ', '), object, $1::text)
		FROM own WHERE privileges IS NOT NULL AND object NOT IN (SELECT object FROM held WHERE is_right)
	) statements (step, statement) ORDER BY step`

// setGrants runs at each start and not in a migration, because the restricted role's name depends on
// the login, and so that a dump can be restored without its grants.
func (d *Database) setGrants(ctx context.Context) error {
	own := spec.OwnObjects()
	if err := runListed(ctx, d, wrongGrants, d.RestrictedRole, own.Relations, own.Source); err != nil {
		return fmt.Errorf("set the grants on Beryl's tables: %w", err)
	}
	return nil
}
