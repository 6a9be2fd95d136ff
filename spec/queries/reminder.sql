-- Privileged, all of them.

-- name: GetReminded :one
SELECT timezone, usual_reminder, summary_at FROM users WHERE id = $1;

-- name: SetReminded :exec
UPDATE users SET usual_reminder = $2, summary_at = $3 WHERE id = $1;

-- name: ReplanReminders :exec
-- After a change of a user's zone or usual reminder, their jobs look again, a thousand a second and the soonest first.
WITH planned AS (
    INSERT INTO jobs (kind, key, user_id, args, run_at)
    SELECT 'remind', t.id, t.reminds, jsonb_build_object('workspace', t.workspace_id, 'id', t.id), now() FROM tasks t
    WHERE t.reminds = @user_id::uuid AND (t.scheduled_at > now() OR t.reminders <> '{}' OR t.repeat IS NOT NULL) AND t.completed_at IS NULL AND t.deleted_at IS NULL ON CONFLICT DO NOTHING
), waiting AS (
    SELECT j.kind, j.key, row_number() OVER (ORDER BY j.run_at) AS turn FROM jobs j
    WHERE j.user_id = @user_id::uuid AND j.kind IN ('remind', 'summary') AND j.run_at > now() AND j.lease IS NULL
)
UPDATE jobs SET since = now(), run_at = least(jobs.run_at, now() + waiting.turn * interval '1 ms') FROM waiting WHERE (jobs.kind, jobs.key) = (waiting.kind, waiting.key);

-- name: GetMember :many
-- A user in one workspace, or in all of theirs.
SELECT u.email, u.timezone, m.workspace_id, m.role FROM users u JOIN workspace_members m ON m.user_id = u.id
WHERE u.id = @user_id AND (m.workspace_id = sqlc.narg(workspace_id) OR sqlc.narg(workspace_id) IS NULL) ORDER BY m.workspace_id;

-- name: GetRemindedTask :many
SELECT sqlc.embed(t), EXISTS (SELECT FROM projects p WHERE (p.workspace_id, p.id) = (t.workspace_id, t.project_id) AND p.status = 'archived') AS is_archived
FROM tasks t WHERE t.workspace_id = $1 AND t.id = $2;

-- name: ListChannels :many
SELECT c.* FROM channels c
WHERE c.user_id = $1 AND NOT EXISTS (SELECT FROM tokens t WHERE t.id = c.login_id AND (t.revoked_at IS NOT NULL OR t.expires_at <= now())) ORDER BY c.id;

-- name: AddChannel :exec
WITH ended AS (DELETE FROM channels c USING tokens t WHERE c.user_id = $2 AND t.id = c.login_id AND (t.revoked_at IS NOT NULL OR t.id = $3) AND c.address <> $5)
INSERT INTO channels (id, user_id, login_id, name, address, p256dh, auth) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (user_id, address) DO UPDATE SET login_id = excluded.login_id, name = excluded.name, p256dh = excluded.p256dh, auth = excluded.auth;

-- name: RemoveChannel :execrows
DELETE FROM channels WHERE id = $1 AND user_id = $2;

-- name: NoteDelivery :exec
UPDATE channels SET tried_at = now(), failure = $2 WHERE id = $1;

-- name: GetPushKeys :one
SELECT push_public, push_private FROM served;

-- name: SetPushKeys :exec
UPDATE served SET push_public = $1, push_private = $2 WHERE push_private = '';

-- name: ShowsAll :one
SELECT shows_all FROM tokens WHERE id = $1;

-- name: ShowAll :execrows
UPDATE tokens SET shows_all = true WHERE id = $1 AND user_id = $2 AND purpose = 'feed';
