-- name: CreateProject :one
SELECT create_project(@id, @slug, @name, @description, @most)::boolean AS created;

-- name: LockProjects :many
SELECT * FROM projects WHERE id = ANY (@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: UpdateProject :exec
UPDATE projects
SET name = $2, description = $3, status = $4, enabled = $5, location = $6, region = $7,
    country_code = $8, region_code = $9, visibility = $10, public_slug = $11, version = $12, updated_at = $13, deleted_at = $14
WHERE id = $1;

-- name: ListProjects :many
-- The projects with these ids, in that order; all of them, newest first, if ids is NULL.
SELECT sqlc.embed(p), n.count::integer AS note_count, f.count::integer AS file_count,
       (n.bytes + f.bytes)::bigint AS storage_bytes
FROM projects p,
LATERAL (SELECT count(*) AS count, coalesce(sum(octet_length(body)), 0) AS bytes
         FROM notes WHERE notes.project_id = p.id) n,
LATERAL (SELECT count(*) AS count, coalesce(sum(size), 0) AS bytes
         FROM files WHERE files.project_id = p.id) f
WHERE sqlc.narg(ids)::uuid[] IS NULL OR p.id = ANY (sqlc.narg(ids)::uuid[])
ORDER BY array_position(sqlc.narg(ids)::uuid[], p.id), p.created_at DESC, p.id DESC;

-- name: ProjectHoldsRecords :one
SELECT EXISTS (SELECT FROM records WHERE project_id = $1 AND kind IN ('note', 'task', 'routine', 'file'));

-- name: ListProjectNames :many
SELECT name FROM projects;

-- name: ListWritableProjects :many
SELECT p.id, p.name FROM projects p JOIN project_members m ON m.project_id = p.id
WHERE m.role <> 'viewer' AND p.status = 'active' AND p.enabled ORDER BY p.id;
