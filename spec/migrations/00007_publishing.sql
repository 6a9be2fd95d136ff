-- +goose Up

CREATE TABLE domains (
    workspace_id uuid NOT NULL REFERENCES workspaces,
    id           uuid NOT NULL,
    host         text NOT NULL,
    -- What the domain's TXT record must hold.
    proof        text NOT NULL,
    verified_at  timestamptz,
    PRIMARY KEY (workspace_id, id)
);
CREATE UNIQUE INDEX ON domains (host);

-- Every slug that a page or a project's index has ever had. None is given out again, so an old
-- link never leads to somebody else's page. Slugs span workspaces, as the addresses do.
CREATE TABLE slugs (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    slug         text NOT NULL,
    note_id      uuid,
    project_id   uuid,
    PRIMARY KEY (workspace_id, slug),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE SET NULL (note_id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects ON DELETE SET NULL (project_id),
    CHECK (note_id IS NULL OR project_id IS NULL)
);
CREATE UNIQUE INDEX ON slugs (slug);
CREATE INDEX ON slugs (workspace_id, note_id);

-- Visitors are served from this table and never from notes. A page that is taken down keeps its
-- row, so that publishing again restores its address and its password.
CREATE TABLE publications (
    workspace_id   uuid NOT NULL DEFAULT caller_workspace(),
    note_id        uuid NOT NULL,
    online         boolean NOT NULL,
    slug           text NOT NULL,
    domain_id      uuid,
    display        jsonb NOT NULL,
    password_hash  text,
    expires_at     timestamptz,
    -- The snapshot. body has no frontmatter and no comments, and the rest is drawn from it.
    title          text NOT NULL,
    body           text NOT NULL,
    tags           text[] NOT NULL,
    first_heading  text NOT NULL,
    summary        text NOT NULL,
    note_version   integer NOT NULL,
    timezone       text NOT NULL,
    -- Guesses at the password since guesses_since.
    guesses        integer NOT NULL DEFAULT 0,
    guesses_since  timestamptz NOT NULL DEFAULT now(),
    version        integer NOT NULL DEFAULT 1,
    created_at     timestamptz NOT NULL DEFAULT now(),
    published_at   timestamptz NOT NULL,
    PRIMARY KEY (workspace_id, note_id),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE,
    FOREIGN KEY (workspace_id, slug) REFERENCES slugs,
    FOREIGN KEY (workspace_id, domain_id) REFERENCES domains
);

-- The notes and files that a snapshot's links were fixed to.
CREATE TABLE publication_links (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    note_id      uuid NOT NULL,
    written      text NOT NULL,
    target_id    uuid NOT NULL,
    embeds       boolean NOT NULL,
    PRIMARY KEY (workspace_id, note_id, written),
    FOREIGN KEY (workspace_id, note_id) REFERENCES publications ON DELETE CASCADE
);
CREATE INDEX ON publication_links (workspace_id, target_id);

-- What is public now. Expiry is part of the definition, so nothing has to sweep. host is empty for
-- the main address. A listed page may be named in indexes, feeds, sitemaps and backlinks.
CREATE VIEW live_pages WITH (security_invoker = true) AS
SELECT p.*, coalesce(d.host, '')::text AS host,
       (p.password_hash IS NULL AND (p.display ->> 'indexable')::boolean)::boolean AS listed,
       (CASE WHEN (p.display ->> 'title')::boolean THEN p.title ELSE p.first_heading END)::text AS shown_title
FROM publications p
LEFT JOIN domains d ON d.workspace_id = p.workspace_id AND d.id = p.domain_id
WHERE p.online AND (p.expires_at IS NULL OR p.expires_at > now());
