-- Who the transaction acts for; ActAs in queries/access.sql sets them. Unset, they match no row.
-- The first two are the defaults of columns, so they are never dropped.
CREATE OR REPLACE FUNCTION caller_workspace() RETURNS uuid LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.workspace', true), '')::uuid $$;
CREATE OR REPLACE FUNCTION caller_user() RETURNS uuid LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.user', true), '')::uuid $$;
-- The projects that the caller's token is narrowed to, or NULL.
CREATE FUNCTION caller_narrowing() RETURNS uuid[] LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.projects', true), '')::uuid[] $$;
CREATE FUNCTION caller_is_narrowed() RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT coalesce(current_setting('beryl.projects', true), '') <> '' $$;

-- Whether the transaction sees into the trash for now; SeeTrash sets it.
CREATE FUNCTION caller_sees_trash() RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT current_setting('beryl.trash', true) IS NOT DISTINCT FROM 'true' $$;

-- The projects whose records the caller sees.
CREATE FUNCTION caller_projects() RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT project_id FROM project_members);
END $$;
