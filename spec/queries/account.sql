-- Privileged: these run for the command line, outside row-level security.

-- name: LockAccounts :exec
LOCK TABLE workspace_members IN SHARE ROW EXCLUSIVE MODE;

-- name: AnyUserExists :one
SELECT EXISTS (SELECT FROM users);

-- name: CreateUser :execrows
INSERT INTO users (id, email, timezone) VALUES ($1, $2, $3) ON CONFLICT (email) DO NOTHING;

-- name: GetUser :one
SELECT * FROM users WHERE email = $1;

-- name: SetUserTimezone :exec
UPDATE users SET timezone = $2 WHERE id = $1;

-- name: CreateWorkspace :exec
INSERT INTO workspaces (id, name) VALUES ($1, $2);

-- name: ListMemberships :many
SELECT * FROM memberships
WHERE (user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL)
  AND (coalesce(project_id, workspace_id) = sqlc.narg(member_of)::uuid OR sqlc.narg(member_of) IS NULL)
ORDER BY workspace_id, project_id NULLS FIRST, email;

-- name: SetWorkspaceMember :exec
INSERT INTO workspace_members (workspace_id, user_id, role) VALUES ($1, $2, $3)
ON CONFLICT (workspace_id, user_id) DO UPDATE SET role = excluded.role;

-- name: RemoveWorkspaceMember :exec
DELETE FROM workspace_members WHERE workspace_id = $1 AND user_id = $2;

-- name: SetProjectMember :exec
INSERT INTO project_members (workspace_id, project_id, user_id, role) VALUES ($1, $2, $3, $4)
ON CONFLICT (workspace_id, user_id, project_id) DO UPDATE SET role = excluded.role;

-- name: RemoveProjectMember :exec
DELETE FROM project_members WHERE workspace_id = $1 AND project_id = $2 AND user_id = $3;

-- name: CreateToken :exec
INSERT INTO tokens (id, user_id, name, secret_hash, scopes, workspace_id, project_ids, expires_at, feed)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: ListTokens :many
SELECT id, name, scopes, workspace_id, project_ids, expires_at
FROM tokens WHERE user_id = $1 AND feed = $2 AND revoked_at IS NULL ORDER BY created_at;

-- name: RevokeToken :one
UPDATE tokens SET revoked_at = now() WHERE id = $1 AND revoked_at IS NULL RETURNING user_id, workspace_id;
