-- name: ForgetIdempotentWrites :exec
-- A caller forgets their own, and the privileged sweep everybody's.
DELETE FROM idempotent_writes WHERE ctid = ANY (ARRAY(
    SELECT old.ctid FROM idempotent_writes old 
    WHERE old.created_at < CASE WHEN old.is_browsers THEN @browsers_before::timestamptz ELSE @before::timestamptz END FOR UPDATE SKIP LOCKED));

-- name: ClaimIdempotencyKey :one
-- Waits for a call that holds the same key.
WITH claimed AS (INSERT INTO idempotent_writes (key_digest, call_digest, is_browsers) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING key_digest)
SELECT EXISTS (SELECT FROM claimed);

-- name: GetIdempotentWrite :one
-- The lock is written to the log, so that the answer waits for a synchronous standby to have the first write too.
SELECT call_digest, change_id, reply FROM idempotent_writes WHERE key_digest = $1 FOR UPDATE;

-- name: SaveIdempotentWrite :exec
UPDATE idempotent_writes SET change_id = $2, reply = $3 WHERE key_digest = $1;
