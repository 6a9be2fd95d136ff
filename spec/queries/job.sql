-- Privileged, all of them.

-- name: PutJob :exec
-- One that is due or under way keeps what it has yet to deal with. Whoever has its lease loses that.
INSERT INTO jobs (kind, key, user_id, args, run_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (kind, key) DO UPDATE SET user_id = excluded.user_id, args = excluded.args, attempts = 0, lease = NULL,
    run_at = CASE WHEN jobs.run_at <= now() OR jobs.lease IS NOT NULL THEN least(now(), excluded.run_at) ELSE excluded.run_at END,
    since = CASE WHEN jobs.run_at <= now() OR jobs.lease IS NOT NULL THEN jobs.since ELSE now() END;

-- name: AddJob :exec
-- It leaves one that is there.
INSERT INTO jobs (kind, key, user_id, args, run_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING;

-- name: DropJob :exec
DELETE FROM jobs WHERE kind = $1 AND key = $2;

-- name: ClaimJobs :many
WITH due AS MATERIALIZED (
    SELECT j.kind, j.key FROM jobs j WHERE j.run_at <= now() AND j.kind = ANY (@kinds::text[]) ORDER BY j.run_at LIMIT @most::integer FOR UPDATE SKIP LOCKED
)
UPDATE jobs SET lease = gen_random_uuid(), run_at = now() + make_interval(secs => @seconds::integer), attempts = attempts + 1
FROM due WHERE (jobs.kind, jobs.key) = (due.kind, due.key)
RETURNING jobs.kind, jobs.key, jobs.user_id, jobs.args, jobs.since, jobs.attempts, jobs.lease, now()::timestamptz AS now;

-- name: PutOffJob :exec
UPDATE jobs SET run_at = @run_at, since = @since, attempts = @attempts, lease = sqlc.narg(next_lease) WHERE kind = @kind AND key = @key AND lease = @lease;

-- name: EndJob :exec
DELETE FROM jobs WHERE kind = $1 AND key = $2 AND lease = $3;
