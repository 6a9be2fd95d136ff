-- name: GetDailySettings :many
SELECT project_id, folder, format, template FROM daily_settings;

-- name: GetStandingNote :many
SELECT n.id, n.title FROM standing_notes s JOIN notes n ON n.id = s.note_id;

-- name: SetDailySettings :exec
-- Privileged, as are the rest.
INSERT INTO daily_settings (workspace_id, project_id, folder, format, template) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (workspace_id) DO UPDATE SET project_id = excluded.project_id, folder = excluded.folder, format = excluded.format, template = excluded.template
WHERE @replaces::boolean;

-- name: SetStandingNote :execrows
-- It sets nothing unless the user can see the note.
INSERT INTO standing_notes (workspace_id, user_id, note_id)
SELECT n.workspace_id, @user_id, n.id FROM notes n
WHERE n.workspace_id = @workspace_id AND n.id = @note_id AND n.deleted_at IS NULL AND (n.project_id IS NULL AND NOT @is_guest::boolean
    OR EXISTS (SELECT FROM project_members m WHERE (m.workspace_id, m.project_id, m.user_id) = (n.workspace_id, n.project_id, @user_id)))
ON CONFLICT (workspace_id, user_id) DO UPDATE SET note_id = excluded.note_id;

-- name: ClearStandingNote :exec
DELETE FROM standing_notes WHERE workspace_id = $1 AND user_id = $2;
