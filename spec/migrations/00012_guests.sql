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

-- The workspaces and projects that a token's user has left since it was made. It does not reach those
-- workspaces again, nor as a guest's those projects.
ALTER TABLE tokens ADD left_ids uuid[] NOT NULL DEFAULT '{}';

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

CREATE TEMPORARY TABLE publishers ON COMMIT DROP AS
SELECT p.workspace_id, p.project_id, p.role
FROM project_members p JOIN workspace_members w USING (workspace_id, user_id)
WHERE p.role IN ('editor', 'owner') AND w.role IN ('editor', 'owner');

UPDATE publications p SET online = false FROM notes n
WHERE (n.workspace_id, n.id) = (p.workspace_id, p.note_id) AND n.project_id IS NOT NULL
  AND NOT EXISTS (SELECT FROM publishers m WHERE (m.workspace_id, m.project_id) = (n.workspace_id, n.project_id));

UPDATE projects p SET visibility = 'private', public_slug = NULL
WHERE public_slug IS NOT NULL
  AND NOT EXISTS (SELECT FROM publishers m WHERE (m.workspace_id, m.project_id, m.role) = (p.workspace_id, p.id, 'owner'));
