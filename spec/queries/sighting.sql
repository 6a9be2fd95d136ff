-- A read cannot write, so these name their workspace and also run outside row-level security.

-- name: GetSighting :one
SELECT version, edits, glimpsed FROM sightings WHERE workspace_id = $1 AND token_id = $2 AND record_id = $3;

-- name: SaveSightings :exec
-- Reading the same version again writes nothing.
INSERT INTO sightings AS old (workspace_id, token_id, user_id, record_id, version, edits, glimpsed)
SELECT @workspace_id, @token_id, @user_id, fresh.record_id, fresh.version, fresh.edits, fresh.glimpsed
FROM jsonb_populate_recordset(NULL::sightings, @sightings::jsonb) fresh
WHERE NOT EXISTS (
    SELECT FROM sightings s WHERE (s.workspace_id, s.token_id, s.record_id) = (@workspace_id, @token_id, fresh.record_id)
       AND s.version = fresh.version AND s.edits IS NOT DISTINCT FROM fresh.edits OFFSET 0)
ORDER BY fresh.record_id
ON CONFLICT (workspace_id, token_id, record_id) DO UPDATE SET version = excluded.version, edits = excluded.edits, glimpsed = excluded.glimpsed
WHERE old.version <= excluded.version;

-- name: SaveGlimpses :exec
-- A glimpse leaves the token's copy as it is, unless it has none.
INSERT INTO sightings AS old (workspace_id, token_id, user_id, record_id, version, glimpsed)
SELECT @workspace_id, @token_id, @user_id, fresh.record_id, fresh.version, fresh.version
FROM jsonb_populate_recordset(NULL::sightings, @sightings::jsonb) fresh ORDER BY fresh.record_id
ON CONFLICT (workspace_id, token_id, record_id) DO UPDATE SET glimpsed = excluded.glimpsed
WHERE coalesce(old.glimpsed, 0) < excluded.glimpsed AND old.version <= excluded.glimpsed;

-- name: CommitLazily :exec
SELECT set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '10s', true);

-- name: ForgetSightings :exec
-- Privileged. Those of tokens that have ended.
DELETE FROM sightings WHERE token_id IN (SELECT id FROM tokens WHERE revoked_at IS NOT NULL OR expires_at < now());
