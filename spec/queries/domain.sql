-- Privileged: these run for the command line and internal/identity/session, outside row-level security.

-- name: CreateDomain :execrows
INSERT INTO domains (workspace_id, id, host, proof) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING;

-- name: GetDomain :one
SELECT * FROM domains WHERE host = $1;

-- name: ListAllDomains :many
SELECT * FROM domains WHERE workspace_id = sqlc.narg(workspace_id) OR sqlc.narg(workspace_id) IS NULL ORDER BY host;

-- name: VerifyDomain :execrows
UPDATE domains SET verified_at = now() WHERE workspace_id = $1 AND id = $2 AND verified_at IS NULL;

-- name: LeaveDomain :many
UPDATE publications p SET domain_id = NULL, version = p.version + 1
FROM notes n
WHERE p.workspace_id = $1 AND p.domain_id = $2 AND n.workspace_id = p.workspace_id AND n.id = p.note_id
RETURNING p.note_id, n.project_id, p.version;

-- name: DeleteDomain :exec
DELETE FROM domains WHERE workspace_id = $1 AND id = $2;
