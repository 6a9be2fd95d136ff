-- Privileged: these run for the command line and internal/identity/session, outside row-level security.

-- name: CreateInvitation :exec
-- A user's new link ends their earlier ones.
WITH ended AS (DELETE FROM invitations old WHERE old.user_id = sqlc.narg(user_id) OR old.expires_at < now())
INSERT INTO invitations (id, secret_hash, user_id, workspace_id, role, project_id, project_role, invited_by, expires_at)
VALUES (@id, @secret_hash, sqlc.narg(user_id), sqlc.narg(workspace_id), @role, sqlc.narg(project_id), @project_role, sqlc.narg(invited_by), @expires_at);

-- name: ListInvitations :many
-- The one with a secret, or those to a workspace. An invitation works only while whoever made it owns all that it is to.
SELECT i.id, i.user_id, i.workspace_id, i.role, i.project_id, i.project_role, i.expires_at,
       u.email, u.timezone, (u.password_hash IS NOT NULL)::boolean AS recovers, w.name AS workspace_name, p.name AS project_name
FROM invitations i
LEFT JOIN users u ON u.id = i.user_id
LEFT JOIN workspaces w ON w.id = i.workspace_id
LEFT JOIN projects p ON p.workspace_id = i.workspace_id AND p.id = i.project_id
WHERE (i.secret_hash = sqlc.narg(secret_hash) OR i.workspace_id = sqlc.narg(workspace_id)) AND i.expires_at > now()
  AND (i.invited_by IS NULL OR 1 + num_nonnulls(i.project_id) = (
      SELECT count(*) FROM memberships m
      WHERE m.workspace_id = i.workspace_id AND m.user_id = i.invited_by AND m.role = 'owner' AND (m.project_id IS NULL OR m.project_id = i.project_id)))
ORDER BY i.expires_at;

-- name: DeleteInvitation :execrows
DELETE FROM invitations WHERE id = $1 AND workspace_id IS NOT DISTINCT FROM sqlc.narg(workspace_id);

-- name: DeleteSignInLinks :exec
DELETE FROM invitations WHERE user_id = $1;
