-- Privileged: these run for internal/identity/oauthgrant, outside row-level security.

-- name: LockClients :exec
LOCK TABLE oauth_clients IN SHARE ROW EXCLUSIVE MODE;

-- name: CountUnusedClients :one
SELECT count(*)::integer FROM oauth_clients WHERE unused_from = @source::cidr AND created_at > @since;

-- name: DropOldestUnusedClients :exec
DELETE FROM oauth_clients WHERE id IN (SELECT c.id FROM oauth_clients c WHERE c.unused_from IS NOT NULL ORDER BY c.created_at DESC OFFSET @keep::bigint);

-- name: CreateClient :exec
INSERT INTO oauth_clients (id, name, redirect_uris, secret_hash, unused_from) VALUES ($1, $2, $3, $4, @source::cidr);

-- name: GetClient :one
SELECT id, name, redirect_uris, secret_hash FROM oauth_clients WHERE id = $1;

-- name: KeepClient :exec
UPDATE oauth_clients SET unused_from = NULL WHERE id = $1;

-- name: CreateCode :exec
INSERT INTO oauth_codes (secret_hash, client_id, client_name, redirect_uri, challenge, resource, user_id, workspace_id, project_ids, scopes, expires_at, replaces)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12);

-- name: LockCode :one
SELECT sqlc.embed(c), u.email FROM oauth_codes c JOIN users u ON u.id = c.user_id WHERE c.secret_hash = $1 AND c.expires_at > now() FOR UPDATE OF c;

-- name: UseCode :exec
WITH used AS (UPDATE oauth_codes SET token_id = @token_id::uuid WHERE secret_hash = @secret_hash RETURNING client_id, resource)
INSERT INTO oauth_grants (token_id, client_id, resource) SELECT @token_id::uuid, client_id, resource FROM used;

-- name: LockGrant :one
-- The live grant that a refresh or an access token is of.
SELECT g.token_id, g.client_id, g.resource, t.scopes,
       EXISTS (SELECT FROM workspace_members m WHERE m.workspace_id = t.workspace_id AND m.user_id = t.user_id) AS is_member
FROM oauth_grants g JOIN tokens t ON t.id = g.token_id
WHERE t.revoked_at IS NULL AND t.expires_at > now() AND g.token_id IN (
    SELECT r.token_id FROM oauth_refresh_tokens r WHERE r.secret_hash = $1
    UNION ALL SELECT a.token_id FROM oauth_access_tokens a WHERE a.secret_hash = $1)
FOR NO KEY UPDATE OF g;

-- name: GetLatestGrant :one
SELECT t.id, t.workspace_id, t.project_ids, t.scopes FROM oauth_grants g JOIN tokens t ON t.id = g.token_id
JOIN workspace_members m ON m.workspace_id = t.workspace_id AND m.user_id = t.user_id
WHERE g.client_id = $1 AND t.user_id = $2 AND t.revoked_at IS NULL AND t.expires_at > now() ORDER BY t.created_at DESC LIMIT 1;

-- name: GetRetirement :one
SELECT retired_at FROM oauth_refresh_tokens WHERE secret_hash = $1 AND expires_at > now();

-- name: RetireRefreshTokens :exec
UPDATE oauth_refresh_tokens SET retired_at = now() WHERE token_id = $1 AND retired_at IS NULL;

-- name: IssueTokens :exec
WITH access AS (
    INSERT INTO oauth_access_tokens (secret_hash, token_id, scopes, expires_at) VALUES (@access_hash, @token_id, @scopes, @access_until)
), refresh AS (
    INSERT INTO oauth_refresh_tokens (secret_hash, token_id, expires_at) VALUES (@refresh_hash, @token_id, @refresh_until)
)
UPDATE tokens SET expires_at = @refresh_until WHERE id = @token_id;

-- name: ForgetExpiredOAuth :exec
WITH clients AS (DELETE FROM oauth_clients c WHERE c.unused_from IS NOT NULL AND c.created_at < @unused_since),
     codes AS (DELETE FROM oauth_codes WHERE expires_at < now()),
     access AS (DELETE FROM oauth_access_tokens WHERE expires_at < now())
DELETE FROM oauth_refresh_tokens WHERE expires_at < now();
