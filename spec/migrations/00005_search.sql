-- +goose Up

-- The search index is the blocks with the updates laid over them. A write only adds an update, so
-- writers share no row; internal/search packs updates into blocks in the background, which changes
-- no result. It also defines the form of postings. Row-level security rules out GIN.

-- What is indexed of a record. Postings name it by its number, which is shorter than its id.
CREATE TABLE search_documents (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    record_id    uuid NOT NULL,
    number       bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    kind         record_kind NOT NULL,
    project_id   uuid,
    length       integer NOT NULL,
    -- All its terms, so that an edit can tell which changed.
    terms        bytea NOT NULL,
    PRIMARY KEY (workspace_id, record_id)
);
CREATE UNIQUE INDEX ON search_documents (workspace_id, number);

-- Terms that a record has gained or lost, and what that adds to its shelf's totals.
CREATE TABLE search_updates (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    id           bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    number       bigint NOT NULL,
    kind         record_kind NOT NULL,
    project_id   uuid,
    records      integer NOT NULL,
    length       integer NOT NULL,
    lost         bytea NOT NULL,
    gained       bytea NOT NULL,
    PRIMARY KEY (workspace_id, id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500, toast_tuple_target = 8160);

-- A shelf is one family in one project: what a token sees all of or none of.
CREATE TABLE search_shelves (
    workspace_id uuid NOT NULL REFERENCES workspaces,
    id           bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    kind         record_kind NOT NULL,
    project_id   uuid,
    records      bigint NOT NULL,
    length       bigint NOT NULL,
    PRIMARY KEY (workspace_id, id),
    UNIQUE NULLS NOT DISTINCT (workspace_id, kind, project_id)
);

-- A term's postings on a shelf, from the number first up to the next block's.
CREATE TABLE search_blocks (
    workspace_id uuid NOT NULL,
    shelf_id     bigint NOT NULL,
    first        bigint NOT NULL,
    term         text COLLATE "C" NOT NULL,
    postings     bytea NOT NULL,
    PRIMARY KEY (workspace_id, term, shelf_id, first)
) WITH (fillfactor = 85);

-- The analyser that built the index. It has one row.
CREATE TABLE search_analyser (fingerprint text NOT NULL);
INSERT INTO search_analyser VALUES ('');

-- What there is to search.
CREATE VIEW search_sources WITH (security_invoker = true) AS
SELECT workspace_id, 'note'::record_kind AS kind, id, project_id, title, body AS text, tags, text_tags FROM notes WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'task'::record_kind, id, project_id, title, notes, tags, text_tags FROM tasks WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'project'::record_kind, id, id, name, description, '{}'::text[], '{}'::text[] FROM projects WHERE deleted_at IS NULL
UNION ALL
SELECT workspace_id, 'routine'::record_kind, id, project_id, title,
       array_to_string(ARRAY(SELECT jsonb_array_elements(steps) ->> 'title'), E'\n'), '{}'::text[], '{}'::text[]
FROM routines WHERE deleted_at IS NULL;
