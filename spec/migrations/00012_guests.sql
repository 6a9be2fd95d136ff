-- +goose Up

-- A guest is a member of a workspace who sees only their projects.
ALTER DOMAIN member_role DROP CONSTRAINT member_role_check;
ALTER DOMAIN member_role ADD CHECK (VALUE IN ('guest', 'viewer', 'editor', 'owner'));
ALTER TABLE project_members ADD CHECK (role <> 'guest');

-- An invitation may also be to one project.
ALTER TABLE invitations
    ADD project_id uuid,
    ADD project_role member_role NOT NULL DEFAULT 'viewer',
    ADD FOREIGN KEY (workspace_id, project_id) REFERENCES projects ON DELETE CASCADE;

-- Whether somebody sees the records of one project and not those of another, or if asked a narrowed token
-- does. NULL is the workspace at large.
CREATE OR REPLACE FUNCTION has_other_readers(one uuid, another uuid, or_tokens boolean)
RETURNS boolean LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    WITH readers AS NOT MATERIALIZED (
        SELECT user_id, NULL::uuid AS project_id FROM workspace_members WHERE workspace_id = caller_workspace() AND role <> 'guest'
        UNION ALL
        SELECT user_id, project_id FROM project_members WHERE workspace_id = caller_workspace() AND project_id IN (one, another)
    )
    SELECT EXISTS (
        SELECT user_id FROM readers WHERE project_id IS NOT DISTINCT FROM one
        EXCEPT
        SELECT user_id FROM readers WHERE project_id IS NOT DISTINCT FROM another)
    OR or_tokens AND EXISTS (
        SELECT FROM project_members m JOIN tokens t ON t.user_id = m.user_id
        WHERE m.workspace_id = caller_workspace() AND m.project_id = one AND 'read:notes' = ANY (t.scopes)
          AND one = ANY (t.project_ids) AND (another = ANY (t.project_ids)) IS NOT true
          AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now())) $$;

-- The workspaces and projects that a token's user has left since it was made. It does not reach those
-- workspaces again, nor as a guest's those projects.
ALTER TABLE tokens ADD left_ids uuid[] NOT NULL DEFAULT '{}';

-- The members who can take a project's pages offline and, if they own it, its index too.
CREATE VIEW project_publishers WITH (security_invoker = true) AS
SELECT p.workspace_id, p.project_id, p.role
FROM project_members p JOIN workspace_members w USING (workspace_id, user_id)
WHERE p.role IN ('editor', 'owner') AND w.role IN ('editor', 'owner');

-- The rest does for those who have left already what leaving now does.

UPDATE tokens t SET revoked_at = now()
WHERE revoked_at IS NULL AND workspace_id IS NOT NULL
  AND NOT EXISTS (SELECT FROM workspace_members m WHERE (m.workspace_id, m.user_id) = (t.workspace_id, t.user_id));

UPDATE tokens t SET project_ids = ARRAY(
    SELECT id FROM unnest(t.project_ids) id
    WHERE EXISTS (SELECT FROM project_members m WHERE (m.workspace_id, m.user_id, m.project_id) = (t.workspace_id, t.user_id, id)))
WHERE project_ids IS NOT NULL;

UPDATE tokens t SET left_ids = former.workspaces
FROM (
    SELECT r.record_id AS user_id, array_agg(DISTINCT r.workspace_id) AS workspaces FROM change_records r
    WHERE r.kind = 'member' AND NOT EXISTS (SELECT FROM workspace_members m WHERE (m.workspace_id, m.user_id) = (r.workspace_id, r.record_id))
    GROUP BY r.record_id
) former
WHERE t.user_id = former.user_id AND t.purpose <> 'login' AND t.workspace_id IS NULL;

UPDATE publications p SET online = false FROM notes n
WHERE (n.workspace_id, n.id) = (p.workspace_id, p.note_id) AND n.project_id IS NOT NULL
  AND NOT EXISTS (SELECT FROM project_publishers m WHERE (m.workspace_id, m.project_id) = (n.workspace_id, n.project_id));

UPDATE projects p SET visibility = 'private', public_slug = NULL
WHERE public_slug IS NOT NULL
  AND NOT EXISTS (SELECT FROM project_publishers m WHERE (m.workspace_id, m.project_id, m.role) = (p.workspace_id, p.id, 'owner'));
