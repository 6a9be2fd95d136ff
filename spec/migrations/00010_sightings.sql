-- +goose Up

-- What a token last saw of a record's text, so that a write from an old copy is merged and erases nothing.
CREATE TABLE sightings (
    workspace_id uuid NOT NULL,
    token_id     uuid NOT NULL,
    record_id    uuid NOT NULL,
    user_id      uuid NOT NULL,
    -- The token's copy is this version with these edits, which are NULL unless it missed a part.
    version      integer NOT NULL,
    edits        jsonb,
    -- A version that came with a write's reply or a refusal, which the token may have ignored.
    glimpsed     integer,
    PRIMARY KEY (workspace_id, token_id, record_id)
);

ALTER TABLE sightings ENABLE ROW LEVEL SECURITY, ALTER workspace_id SET (n_distinct = 1);
CREATE POLICY "all" ON sightings USING (workspace_id = (SELECT caller_workspace()) AND user_id = (SELECT caller_user()));

-- A record's history, with the versions that it had in projects which the caller cannot see. They are
-- needed to wind it back to a version that the caller has seen, and are never shown.
CREATE FUNCTION versions_of(record uuid, of_kind record_kind, oldest integer, newest integer)
RETURNS SETOF change_records LANGUAGE sql STABLE SECURITY DEFINER SET search_path = public, pg_temp AS $$
    SELECT * FROM change_records
    WHERE workspace_id = caller_workspace() AND record_id = record AND kind = of_kind AND version BETWEEN oldest AND newest $$;
