-- Privileged: these run when a membership ends or shrinks, outside row-level security.

-- name: EndAccessToWorkspace :exec
-- Ends all that would let a user in again if they came back, but for their logins.
WITH codes AS (DELETE FROM oauth_codes c WHERE c.user_id = @user_id AND c.workspace_id = @workspace_id::uuid),
     invited AS (DELETE FROM invitations i WHERE i.invited_by = @user_id AND i.workspace_id = @workspace_id::uuid)
UPDATE tokens t SET left_ids = array_append(t.left_ids, @workspace_id::uuid), revoked_at = CASE WHEN t.workspace_id IS NOT NULL THEN now() END
WHERE t.user_id = @user_id AND t.purpose <> 'login' AND t.revoked_at IS NULL AND (t.workspace_id IS NULL OR t.workspace_id = @workspace_id::uuid);

-- name: EndAccessToProject :exec
WITH invited AS (DELETE FROM invitations i WHERE i.invited_by = @user_id AND i.project_id = @project_id::uuid)
UPDATE tokens t SET project_ids = array_remove(t.project_ids, @project_id::uuid), left_ids = array_append(t.left_ids, @project_id::uuid)
WHERE t.user_id = @user_id AND t.purpose <> 'login' AND t.revoked_at IS NULL;

-- name: TakeDownUnattendedPages :many
UPDATE publications p SET online = false, version = p.version + 1 FROM notes n
WHERE p.workspace_id = $1 AND p.online AND n.workspace_id = p.workspace_id AND n.id = p.note_id AND n.project_id IS NOT NULL
  AND NOT EXISTS (SELECT FROM project_publishers m WHERE m.workspace_id = n.workspace_id AND m.project_id = n.project_id)
RETURNING p.note_id, n.project_id, p.version;

-- name: CloseUnattendedIndexes :many
UPDATE projects p SET visibility = 'private', public_slug = NULL, version = p.version + 1, updated_at = now() FROM projects was
WHERE p.workspace_id = $1 AND p.public_slug IS NOT NULL AND was.workspace_id = p.workspace_id AND was.id = p.id
  AND NOT EXISTS (SELECT FROM project_publishers m WHERE m.workspace_id = p.workspace_id AND m.project_id = p.id AND m.role = 'owner')
RETURNING p.id, p.version, was.visibility, was.public_slug;
