-- Privileged: these run for the command line and internal/identity/session, outside row-level security.

-- name: LimitLockWait :exec
SET LOCAL lock_timeout = '10s';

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
INSERT INTO tokens (id, user_id, name, secret_hash, scopes, workspace_id, project_ids, expires_at, purpose)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: ListTokens :many
SELECT id, name, scopes, workspace_id, project_ids, expires_at, used_at, created_at, shows_all
FROM tokens WHERE user_id = $1 AND purpose = $2 AND revoked_at IS NULL AND (purpose <> 'login' OR expires_at > now()) ORDER BY created_at;

-- name: RevokeToken :one
UPDATE tokens SET revoked_at = now() WHERE id = $1 AND revoked_at IS NULL RETURNING user_id, workspace_id;

-- name: GetTokenUser :one
SELECT user_id FROM tokens WHERE id = $1;

-- name: RevokeLogins :exec
UPDATE tokens SET revoked_at = now() WHERE user_id = $1 AND purpose = 'login' AND revoked_at IS NULL AND id <> @but::uuid;

-- name: GetUserByID :one
SELECT * FROM users WHERE id = $1;

-- name: SetUserEmail :execrows
UPDATE users SET email = @email WHERE users.id = @id AND NOT EXISTS (SELECT FROM users other WHERE other.email = @email AND other.id <> @id);

-- name: SetUserPassword :exec
UPDATE users SET password_hash = $2 WHERE id = $1;

-- name: RenameWorkspace :exec
UPDATE workspaces SET name = $2 WHERE id = $1;

-- name: ListAbandonedProjects :many
SELECT p.workspace_id, p.id, p.name FROM projects p
WHERE p.deleted_at IS NULL AND NOT EXISTS (SELECT FROM project_members m WHERE m.workspace_id = p.workspace_id AND m.project_id = p.id);

-- name: GetBaseURL :one
SELECT base_url FROM served;

-- name: SetBaseURL :exec
UPDATE served SET base_url = $1;

-- name: ListRevokedTokens :many
SELECT id, name, scopes, workspace_id, project_ids, expires_at, used_at, created_at, shows_all
FROM tokens WHERE user_id = $1 AND purpose = $2 AND revoked_at IS NOT NULL AND used_at IS NOT NULL ORDER BY revoked_at DESC LIMIT 50;
