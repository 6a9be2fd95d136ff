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
