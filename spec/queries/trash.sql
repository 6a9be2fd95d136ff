-- name: ListTrash :many
-- Last deleted first, without what went along with its parent.
SELECT o.kind, o.id, o.project_id, o.title, o.deleted_at::timestamptz AS deleted_at,
       (SELECT r.change_id FROM change_records r WHERE r.record_id = o.id AND r.kind = o.kind AND r.version = o.version) AS change_id
FROM records o
WHERE o.deleted_at IS NOT NULL AND o.kind = ANY (@kinds::text[]) AND o.kind IN ('note', 'task', 'file', 'routine', 'project')
  AND (o.deleted_at, o.id) < (@before_time::timestamptz, @before_id::uuid)
  AND NOT EXISTS (SELECT FROM records above WHERE above.id = o.parent_id AND above.deleted_at = o.deleted_at OFFSET 0)
ORDER BY o.deleted_at DESC, o.id DESC LIMIT @row_limit::integer;

-- Privileged: the rest run for a person, outside row-level security, since they also erase history
-- that stayed behind in other projects.

-- name: ListErasable :many
-- The trash of the places that a user owns and that are not read-only. A file is in use if a live note's
-- link names it and leads to nothing else. It is kept, and so is its project.
WITH owned AS (
    SELECT p.id FROM project_members m JOIN projects p ON p.workspace_id = m.workspace_id AND p.id = m.project_id
    WHERE m.workspace_id = @workspace_id AND m.user_id = @user_id AND m.role = 'owner'
      AND (p.status = 'active' AND p.enabled OR p.deleted_at IS NOT NULL)
), in_use AS (
    SELECT f.id, f.project_id FROM files f
    WHERE f.workspace_id = @workspace_id AND f.deleted_at IS NOT NULL AND EXISTS (
        SELECT FROM links l JOIN notes n ON n.workspace_id = l.workspace_id AND n.id = l.note_id AND n.deleted_at IS NULL
        WHERE l.workspace_id = f.workspace_id AND l.link_name = f.link_key AND l.gone_in IS NULL
          AND (f.project_id IS NULL OR f.project_id = n.project_id OR l.target_id = f.id)
          AND NOT EXISTS (
              SELECT FROM links other JOIN link_targets t ON t.workspace_id = other.workspace_id AND t.id = other.target_id
              WHERE (other.workspace_id, other.note_id, other.written) = (l.workspace_id, l.note_id, l.written)))
)
SELECT o.kind, o.id, (o.id IN (SELECT id FROM in_use))::boolean AS is_in_use FROM records o
WHERE o.workspace_id = @workspace_id AND o.deleted_at IS NOT NULL
  AND (o.project_id IN (SELECT id FROM owned) OR o.project_id IS NULL AND @owns_workspace::boolean)
  AND (o.kind <> 'project' OR NOT EXISTS (SELECT FROM in_use WHERE in_use.project_id = o.id) AND NOT EXISTS (
      SELECT FROM records held WHERE held.workspace_id = @workspace_id AND held.project_id = o.id
         AND held.deleted_at IS NULL AND held.kind IN ('note', 'task', 'routine', 'file')));

-- name: EraseHistory :many
DELETE FROM change_records r
WHERE r.workspace_id = @workspace_id AND r.record_id = ANY (@ids::uuid[] || ARRAY(
    SELECT runs.id FROM runs WHERE runs.workspace_id = @workspace_id AND runs.routine_id = ANY (@ids::uuid[])))
RETURNING r.change_id;

-- name: EraseEmptyChanges :exec
DELETE FROM changes c WHERE c.workspace_id = @workspace_id AND c.id = ANY (@ids::uuid[])
  AND NOT EXISTS (SELECT FROM change_records r WHERE r.workspace_id = c.workspace_id AND r.change_id = c.id);

-- name: EraseRecords :exec
WITH n AS (DELETE FROM notes WHERE notes.workspace_id = @workspace_id AND notes.id = ANY (@ids::uuid[])),
     t AS (DELETE FROM tasks WHERE tasks.workspace_id = @workspace_id AND tasks.id = ANY (@ids::uuid[])),
     f AS (DELETE FROM files WHERE files.workspace_id = @workspace_id AND files.id = ANY (@ids::uuid[])),
     r AS (DELETE FROM routines WHERE routines.workspace_id = @workspace_id AND routines.id = ANY (@ids::uuid[])),
     u AS (DELETE FROM runs WHERE runs.workspace_id = @workspace_id AND runs.id = ANY (@ids::uuid[])),
     p AS (DELETE FROM projects WHERE projects.workspace_id = @workspace_id AND projects.id = ANY (@ids::uuid[])),
     o AS (DELETE FROM origins WHERE origins.workspace_id = @workspace_id AND origins.record_id = ANY (@ids::uuid[])),
     s AS (DELETE FROM sightings WHERE sightings.workspace_id = @workspace_id AND sightings.record_id = ANY (@ids::uuid[]))
UPDATE idempotent_writes w SET reply = NULL WHERE w.workspace_id = @workspace_id;
