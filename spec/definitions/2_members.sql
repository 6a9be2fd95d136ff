-- Members of workspaces and of projects alike. project_id is NULL for the workspace itself.
CREATE VIEW memberships WITH (security_invoker = true) AS
SELECT m.workspace_id, p.id AS project_id, coalesce(p.name, w.name)::text AS name, m.user_id, u.email, m.role,
       (p.status IS NOT DISTINCT FROM 'archived')::boolean AS archived
FROM (
    SELECT workspace_id, project_id, user_id, role FROM project_members
    UNION ALL
    SELECT workspace_id, NULL, user_id, role FROM workspace_members
) m
JOIN users u ON u.id = m.user_id
JOIN workspaces w ON w.id = m.workspace_id
LEFT JOIN projects p ON p.workspace_id = m.workspace_id AND p.id = m.project_id
WHERE p.deleted_at IS NULL;

-- The members who can take a project's pages offline and, if they own it, its index too.
CREATE VIEW project_publishers WITH (security_invoker = true) AS
SELECT p.workspace_id, p.project_id, p.role
FROM project_members p JOIN workspace_members w USING (workspace_id, user_id)
WHERE p.role IN ('editor', 'owner') AND w.role IN ('editor', 'owner');

-- Whether somebody sees the records of one project and not those of another, or if asked a narrowed token
-- does. NULL is the workspace at large.
CREATE FUNCTION has_other_readers(one uuid, another uuid, or_tokens boolean)
RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH readers AS NOT MATERIALIZED (
        SELECT user_id, NULL::uuid AS project_id FROM workspace_members WHERE workspace_id = (SELECT caller_workspace()) AND role <> 'guest'
        UNION ALL
        SELECT user_id, project_id FROM project_members WHERE workspace_id = (SELECT caller_workspace()) AND project_id IN (one, another)
    )
    SELECT EXISTS (
        SELECT user_id FROM readers WHERE project_id IS NOT DISTINCT FROM one
        EXCEPT
        SELECT user_id FROM readers WHERE project_id IS NOT DISTINCT FROM another)
    OR or_tokens AND EXISTS (
        SELECT FROM project_members m JOIN tokens t ON t.user_id = m.user_id
        WHERE m.workspace_id = (SELECT caller_workspace()) AND m.project_id = one AND 'read:notes' = ANY (t.scopes)
          AND one = ANY (t.project_ids) AND (another = ANY (t.project_ids)) IS NOT true
          AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now())) $$;

-- Makes a project that the caller owns; false if the workspace is full. The limit and the slug
-- must take account of projects that the caller cannot see.
CREATE FUNCTION create_project(new_id uuid, stem text, new_name text, new_description text, most integer)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
    taken text[];
BEGIN
    PERFORM FROM workspaces WHERE id = caller_workspace() FOR NO KEY UPDATE;
    taken := ARRAY(SELECT slug FROM projects WHERE workspace_id = (SELECT caller_workspace()));
    IF (SELECT count(*) FROM projects WHERE workspace_id = (SELECT caller_workspace()) AND deleted_at IS NULL) >= most THEN
        RETURN false;
    END IF;
    INSERT INTO projects (workspace_id, id, slug, name, description)
    SELECT caller_workspace(), new_id, candidate, new_name, new_description
    FROM generate_series(1, cardinality(taken) + 1) n, concat_ws('_', stem, nullif(n, 1)) candidate
    WHERE candidate <> ALL (taken) ORDER BY n LIMIT 1;
    INSERT INTO project_members VALUES (caller_workspace(), new_id, caller_user(), 'owner');
    RETURN true;
END $$;
