-- name: RecordChange :exec
WITH change AS (
    INSERT INTO changes (workspace_id, id, operation, user_id, token_id)
    VALUES (@workspace_id, @id, @operation, sqlc.narg(user_id), sqlc.narg(token_id))
)
INSERT INTO change_records (workspace_id, change_id, position, kind, record_id, project_id, version, fields)
SELECT @workspace_id, @id, position, entry ->> 'kind', (entry ->> 'record_id')::uuid,
       (entry ->> 'project_id')::uuid, (entry ->> 'version')::integer, entry -> 'fields'
FROM jsonb_array_elements(@entries::jsonb) WITH ORDINALITY AS entries (entry, position);
