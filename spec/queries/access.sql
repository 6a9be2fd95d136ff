-- name: FindToken :many
-- Privileged. One row for each workspace that a live token can reach.
SELECT t.id, t.name, t.used_at, t.user_id, t.scopes, t.project_ids, t.left_ids, u.email, u.timezone, m.workspace_id, m.role, w.name AS workspace_name
FROM tokens t
JOIN users u ON u.id = t.user_id
JOIN workspace_members m ON m.user_id = t.user_id AND m.workspace_id = coalesce(t.workspace_id, m.workspace_id)
JOIN workspaces w ON w.id = m.workspace_id
WHERE t.secret_hash = $1 AND t.purpose = $2 AND t.revoked_at IS NULL AND (t.expires_at IS NULL OR t.expires_at > now())
  AND m.workspace_id <> ALL (t.left_ids);

-- name: FindAccessToken :many
-- Privileged. FindToken for OAuth, whose tokens are each for one workspace and one resource.
SELECT t.id, t.name, t.used_at, t.user_id, a.scopes, t.project_ids, t.left_ids, u.email, u.timezone, m.workspace_id, m.role, w.name AS workspace_name
FROM oauth_access_tokens a
JOIN oauth_grants g ON g.token_id = a.token_id
JOIN tokens t ON t.id = a.token_id
JOIN users u ON u.id = t.user_id
JOIN workspace_members m ON m.user_id = t.user_id AND m.workspace_id = t.workspace_id
JOIN workspaces w ON w.id = m.workspace_id
WHERE a.secret_hash = $1 AND g.resource = ANY (@resources::text[]) AND a.expires_at > now() AND t.revoked_at IS NULL;

-- name: TouchToken :exec
-- Privileged. A login lasts for as long as it is in use.
UPDATE tokens SET used_at = now(), expires_at = CASE purpose WHEN 'login' THEN @login_until::timestamptz ELSE expires_at END
WHERE id = (SELECT t.id FROM tokens t WHERE t.id = @id FOR NO KEY UPDATE SKIP LOCKED);

-- name: ActAs :exec
-- Drops to the restricted role until the transaction ends, and tells the policies who is calling.
-- Under the policies planning costs more than most queries, so plans are kept. A kept plan must
-- follow keys: one that scans or hashes a table while it is small goes on doing so as it grows.
-- Lists put their optional filters in a CASE, or the plan would expect one row and sort the whole table.
SELECT set_config('role', @role::text, true),
       set_config('beryl.workspace', sqlc.arg(workspace_id)::uuid::text, true),
       set_config('beryl.user', sqlc.arg(user_id)::uuid::text, true),
       set_config('beryl.projects', coalesce(sqlc.narg(project_ids)::uuid[]::text, ''), true),
       set_config('plan_cache_mode', 'force_generic_plan', true),
       set_config('enable_seqscan', 'off', true),
       set_config('enable_hashjoin', 'off', true),
       set_config('enable_mergejoin', 'off', true),
       set_config('jit', 'off', true),
       set_config('lock_timeout', '10s', true);

-- name: SeeTrash :exec
SELECT set_config('beryl.trash', sqlc.arg(sees)::boolean::text, true);

-- name: HasOtherReaders :one
SELECT has_other_readers(sqlc.narg(one), sqlc.narg(another), @or_tokens)::boolean;

-- name: GetStanding :one
SELECT m.role, p.status, p.enabled, p.deleted_at
FROM projects p JOIN project_members m ON m.project_id = p.id
WHERE p.id = $1;

-- name: AnalyseKeys :exec
SELECT analyse_keys();

-- name: ListCallerProjects :one
SELECT caller_projects()::uuid[];

-- name: Lock :exec
-- Takes advisory locks in the order given, until the transaction ends. internal/op/lock.go lists them.
SELECT CASE WHEN is_shared THEN pg_advisory_xact_lock_shared(key) ELSE pg_advisory_xact_lock(key) END
FROM (SELECT hashtextextended(sqlc.arg(workspace_id)::uuid::text || unnest(@names::text[]), sqlc.arg(lock)::integer) AS key, unnest(@are_shared::boolean[]) AS is_shared) locks;
