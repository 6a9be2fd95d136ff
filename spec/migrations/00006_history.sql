-- +goose Up

-- One row for each call that changed something. It has no foreign keys: nothing that it names is
-- ever deleted, and all of a workspace's writers would be locking the same three rows.
CREATE TABLE changes (
    workspace_id uuid NOT NULL,
    id           uuid NOT NULL,
    operation    text NOT NULL,
    -- The command line has no token, and often no user. The names are copies, since requests cannot read accounts.
    user_id      uuid,
    user_email   text,
    token_id     uuid,
    token_name   text,
    at           timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (workspace_id, id)
);
CREATE INDEX ON changes (workspace_id, at, id);

-- What the call did to one record. internal/history defines the form of fields.
CREATE TABLE change_records (
    workspace_id uuid NOT NULL,
    change_id    uuid NOT NULL,
    position     integer NOT NULL,
    kind         record_kind NOT NULL,
    record_id    uuid NOT NULL,
    -- The record's project then. A move leaves earlier rows as they are, so history stays behind.
    project_id   uuid,
    -- Its project just before, which differs only for a move.
    former_project_id uuid GENERATED ALWAYS AS (CASE
        WHEN version > 1 AND fields ? 'project_id' THEN (fields #>> '{project_id,from}')::uuid
        ELSE project_id END) STORED,
    -- The version that the change made; 1 is a creation. NULL for what has none, such as a membership.
    version      integer,
    fields       jsonb NOT NULL,
    -- For each earlier version of the record that this one takes back, in which fields.
    undoes       jsonb,
    PRIMARY KEY (workspace_id, change_id, position),
    FOREIGN KEY (workspace_id, change_id) REFERENCES changes ON DELETE CASCADE
);
CREATE INDEX ON change_records (workspace_id, record_id, version);

-- fields with about so many characters of each text's edits. A text that has more is marked as cut.
-- +goose StatementBegin
CREATE FUNCTION with_short_edits(fields jsonb, allowance integer) RETURNS jsonb LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    field record;
    edit  jsonb;
    kept  jsonb[];
    room  integer;
BEGIN
    FOR field IN SELECT * FROM jsonb_each(fields) WHERE value ? 'edits' LOOP
        kept := '{}';
        room := allowance;
        FOR edit IN SELECT jsonb_array_elements(field.value -> 'edits') LOOP
            kept := kept || (edit || jsonb_build_object('old', left(edit ->> 'old', room), 'new', left(edit ->> 'new', room)));
            room := room - length(concat(edit ->> 'lead', edit ->> 'old', edit ->> 'new', edit ->> 'tail'));
            EXIT WHEN room < 0;
        END LOOP;
        fields := jsonb_set(fields, ARRAY[field.key], jsonb_build_object('edits', kept, 'cut', room < 0));
    END LOOP;
    RETURN fields;
END $$;
-- +goose StatementEnd

-- What a write with an Idempotency-Key answered. Neither the key nor the arguments can be read back.
CREATE TABLE idempotent_writes (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    user_id      uuid NOT NULL DEFAULT caller_user() REFERENCES users,
    key_digest   bytea NOT NULL,
    call_digest  bytea NOT NULL,
    change_id    uuid,
    -- NULL once the trash has been emptied, since it may have quoted what was erased.
    reply        bytea,
    created_at   timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (workspace_id, user_id, key_digest)
);
CREATE INDEX ON idempotent_writes (workspace_id, user_id, created_at);

-- The default compression takes a tenth of the time of a small write. A server that was built without lz4 keeps it.
-- +goose StatementBegin
DO $$ BEGIN
    ALTER TABLE notes ALTER body SET COMPRESSION lz4;
    ALTER TABLE search_documents ALTER terms SET COMPRESSION lz4;
    ALTER TABLE change_records ALTER fields SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
-- +goose StatementEnd

-- Where an import got a version of a record. A note that had a folder beside it has a row for each.
CREATE TABLE origins (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    record_id    uuid NOT NULL,
    -- A digest of the path and of the project that it was imported into.
    key          bytea NOT NULL,
    version      integer NOT NULL,
    kind         record_kind NOT NULL,
    -- The same for all imports of one vault.
    source       uuid NOT NULL,
    -- The file's name, or the folder's with a slash after it. Empty for other records.
    name         text NOT NULL,
    digest       bytea NOT NULL,
    PRIMARY KEY (workspace_id, record_id, key, version)
);
CREATE INDEX ON origins (workspace_id, key);
CREATE INDEX ON origins (workspace_id, source);

-- The version that a record is as, once the changes that were undone are left out. 0 if its creation was.
-- +goose StatementBegin
CREATE FUNCTION standing_version(record uuid, of_kind record_kind, latest integer) RETURNS integer LANGUAGE plpgsql STABLE AS $$
DECLARE
    first  integer;
    undone integer;
BEGIN
    WHILE latest > 1 LOOP
        SELECT min(number::integer), count(*) INTO first, undone FROM change_records r, jsonb_object_keys(r.undoes) number
        WHERE r.record_id = record AND r.kind = of_kind AND r.version = latest;
        EXIT WHEN undone = 0 OR first > 1 AND first + undone <> latest;
        latest := first - 1;
    END LOOP;
    RETURN latest;
END $$;
-- +goose StatementEnd
