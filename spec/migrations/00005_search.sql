-- +goose Up

-- Search reads a btree of postings, because row-level security turns a GIN lookup into a full scan.

-- A record's terms as they were indexed, so that an edit touches only the postings that changed.
CREATE TABLE search_documents (
    workspace_id uuid NOT NULL DEFAULT caller_workspace() REFERENCES workspaces,
    record_id    uuid NOT NULL,
    kind         record_kind NOT NULL,
    project_id   uuid,
    terms        text[] NOT NULL,
    impacts      smallint[] NOT NULL,
    PRIMARY KEY (workspace_id, record_id)
);

-- No foreign key: checking one for every word would cost more than the posting itself.
CREATE TABLE search_postings (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    record_id    uuid NOT NULL,
    project_id   uuid,
    impact       smallint NOT NULL,
    kind         record_kind NOT NULL,
    term         text COLLATE "C" NOT NULL
);
CREATE UNIQUE INDEX ON search_postings (workspace_id, term, impact DESC, record_id);
