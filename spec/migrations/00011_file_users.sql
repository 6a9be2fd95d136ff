-- +goose Up

-- The live notes that link to some files, or whose page does, also those that the caller cannot see. They are never shown.
CREATE FUNCTION file_users(file_ids uuid[], OUT file_id uuid, OUT note_id uuid)
RETURNS SETOF record LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT pin.target_id, pin.note_id FROM link_pins pin JOIN notes n ON n.workspace_id = pin.workspace_id AND n.id = pin.note_id
    WHERE pin.workspace_id = caller_workspace() AND pin.target_id = ANY (file_ids) AND n.deleted_at IS NULL
    UNION
    SELECT l.target_id, l.note_id FROM publication_links l JOIN live_pages p USING (workspace_id, note_id)
    WHERE workspace_id = caller_workspace() AND l.target_id = ANY (file_ids) $$;
