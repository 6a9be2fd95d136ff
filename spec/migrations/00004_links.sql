-- +goose Up

CREATE TABLE aliases (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    note_id      uuid NOT NULL,
    link_key     text NOT NULL,
    link_name    text COLLATE "C" NOT NULL GENERATED ALWAYS AS (split_part(link_key, '/', -1)) STORED,
    PRIMARY KEY (workspace_id, note_id, link_key),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
CREATE INDEX ON aliases (workspace_id, link_name);

CREATE TABLE links (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    note_id      uuid NOT NULL,
    -- The target without regard to case. While it stays in the body, the link keeps its pins.
    written      text NOT NULL,
    target       text NOT NULL,
    position     integer NOT NULL,
    link_name    text COLLATE "C" NOT NULL GENERATED ALWAYS AS (split_part(written, '/', -1)) STORED,
    PRIMARY KEY (workspace_id, note_id, written),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
CREATE INDEX ON links (workspace_id, link_name);

-- A pin holds a link to a record by id. A link has several only when its readers see different
-- records: each gets the oldest that they can see, so a hidden target acts like a missing one.
CREATE TABLE link_pins (
    workspace_id uuid NOT NULL DEFAULT caller_workspace(),
    note_id      uuid NOT NULL,
    written      text NOT NULL,
    target_id    uuid NOT NULL,
    pinned_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- It came from the link that a rename rewrote, and holds for as long as anybody's text has the new one.
    inherited    boolean NOT NULL DEFAULT false,
    PRIMARY KEY (workspace_id, note_id, written, target_id),
    FOREIGN KEY (workspace_id, note_id, written) REFERENCES links ON DELETE CASCADE
);
CREATE INDEX ON link_pins (workspace_id, target_id);

-- Where a link leads depends on the order in which notes came and went, so undo cannot work it out
-- from their texts. It plays this log backwards.
CREATE TABLE pin_log (
    workspace_id uuid NOT NULL,
    note_id      uuid NOT NULL,
    written      text NOT NULL,
    target_id    uuid NOT NULL,
    pinned_at    timestamptz NOT NULL,
    inherited    boolean NOT NULL,
    added        boolean NOT NULL,
    change_id    uuid NOT NULL DEFAULT caller_change(),
    at           timestamptz NOT NULL DEFAULT clock_timestamp(),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
CREATE INDEX ON pin_log (workspace_id, change_id);
CREATE INDEX ON pin_log (workspace_id, note_id);

-- +goose StatementBegin
CREATE FUNCTION log_pin() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    pin CONSTANT link_pins := CASE TG_OP WHEN 'INSERT' THEN NEW ELSE OLD END;
BEGIN
    INSERT INTO pin_log VALUES (pin.workspace_id, pin.note_id, pin.written, pin.target_id, pin.pinned_at, pin.inherited, TG_OP = 'INSERT');
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER log AFTER INSERT OR DELETE ON link_pins FOR EACH ROW WHEN (caller_change() IS NOT NULL) EXECUTE FUNCTION log_pin();

-- What a link can lead to. A folder is a note that has children and no body; an imported one is left out.
-- So is the trash, because adopt_links reads it past the policies.
CREATE VIEW link_targets WITH (security_invoker = true) AS
SELECT workspace_id, id, 'note'::record_kind AS kind, project_id, parent_id, link_key, link_name, created_at,
       (CASE WHEN octet_length(body) > 0 THEN false ELSE (
           SELECT true FROM notes child
           WHERE child.workspace_id = notes.workspace_id AND child.parent_id = notes.id AND child.deleted_at IS NULL LIMIT 1
       ) IS NOT NULL END)::boolean AS folder
FROM notes WHERE deleted_at IS NULL AND (NOT was_folder OR octet_length(body) > 0)
UNION ALL
SELECT workspace_id, id, 'file'::record_kind, project_id, parent_id, link_key COLLATE "default", link_key, created_at, false
FROM files WHERE deleted_at IS NULL;

-- A note's path as links match it: '/trips/lisbon', or '' for no note.
-- +goose StatementBegin
CREATE FUNCTION link_path(workspace uuid, note uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    path text := '';
BEGIN
    WHILE note IS NOT NULL LOOP
        SELECT '/' || link_key || path, parent_id INTO path, note
        FROM notes WHERE workspace_id = workspace AND id = note;
    END LOOP;
    RETURN path;
END $$;
-- +goose StatementEnd

-- The key that a note's link looks for: the end of a path or, with a leading slash, a whole one. A relative
-- link becomes a whole path. That is never stored, so it cannot be left behind by a rename or a move.
-- +goose StatementBegin
CREATE FUNCTION link_sought(workspace uuid, source uuid, written text) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    steps text[];
    step  text;
BEGIN
    IF written NOT LIKE './%' AND written NOT LIKE '../%' THEN
        RETURN written;
    END IF;
    SELECT (string_to_array(link_path(workspace, parent_id), '/'))[2:] INTO steps FROM notes WHERE workspace_id = workspace AND id = source;
    FOREACH step IN ARRAY trim_array(string_to_array(written, '/'), 1) LOOP
        steps := CASE WHEN step = '..' THEN steps[:cardinality(steps) - 1] WHEN step IN ('.', '') THEN steps ELSE steps || step END;
    END LOOP;
    RETURN '/' || array_to_string(steps || split_part(written, '/', -1), '/');
END $$;
-- +goose StatementEnd

-- Whether a link's key names the record with this folder and key. The length test keeps [[IP]]
-- from naming a note titled "TCP/IP".
CREATE FUNCTION link_names(link text, folder text, key text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
    SELECT length(link) >= length(key)
       AND (folder || '/' || key = link OR right(folder || '/' || key, length(link) + 1) = '/' || link) $$;

-- The best record that the caller sees for a link's key, from a note. The planner inlines it.
CREATE FUNCTION named_target(source uuid, sought text, OUT id uuid, OUT folder boolean)
RETURNS SETOF record LANGUAGE sql STABLE AS $$
    SELECT c.id, c.folder
    FROM (
        SELECT id, project_id, folder, false AS alias, link_path(workspace_id, parent_id) AS under, link_key, created_at
        FROM link_targets
        WHERE link_name = split_part(sought, '/', -1)
          -- Spares working out the path of every "Index" for a link that names a folder.
          AND (split_part(sought, '/', -2) = '' OR link_key <> link_name OR parent_id = ANY (ARRAY(
              SELECT id FROM notes WHERE notes.link_name = split_part(sought, '/', -2))))
        UNION ALL
        SELECT note_id, NULL, false, true, '', link_key, NULL FROM aliases WHERE link_name = split_part(sought, '/', -1)
        OFFSET 0 -- so that each path is worked out once
    ) c
    LEFT JOIN LATERAL (SELECT n.project_id, link_path(n.workspace_id, n.parent_id) AS under FROM notes n WHERE n.id = source OFFSET 0) here ON true
    WHERE link_names(sought, c.under, c.link_key)
    ORDER BY c.folder, c.alias, c.project_id IS DISTINCT FROM here.project_id,
             c.under || '/' || c.link_key = '/' || sought DESC,
             c.under || '/' || c.link_key = here.under || '/' || sought DESC,
             cardinality(string_to_array(c.under, '/')), length(c.under), c.created_at, c.id
    LIMIT 1 $$;

-- named_target for a link as it is written, in a query that seldom needs it. Inlined, it would be set up for every run.
-- +goose StatementBegin
CREATE FUNCTION named_target_on_demand(source uuid, written text, OUT id uuid, OUT folder boolean) LANGUAGE plpgsql STABLE AS $$
DECLARE
    sought CONSTANT text := link_sought(caller_workspace(), source, written);
BEGIN
    IF EXISTS (SELECT FROM link_targets WHERE link_name = split_part(sought, '/', -1)
               UNION ALL SELECT FROM aliases WHERE link_name = split_part(sought, '/', -1)) THEN
        SELECT named.id, named.folder INTO id, folder FROM named_target(source, sought) named;
    END IF;
END $$;
-- +goose StatementEnd

-- Where each link leads for the caller, if anywhere: to its pin, or else to the best record of its
-- name. A folder only stands in for a note, and gives way when one of its name appears.
CREATE VIEW resolved_links WITH (security_invoker = true) AS
SELECT l.note_id, l.written, l.target, l.position,
       (CASE WHEN NOT named.folder THEN named.id ELSE coalesce(pinned.id, named.id) END)::uuid AS target_id
FROM links l
LEFT JOIN LATERAL (
    SELECT t.id, t.folder
    FROM link_pins pin, LATERAL (SELECT id, folder FROM link_targets WHERE id = pin.target_id LIMIT 1) t
    WHERE pin.note_id = l.note_id AND pin.written = l.written
    ORDER BY t.folder, pin.pinned_at LIMIT 1
) pinned ON true
LEFT JOIN LATERAL (
    SELECT n.id::uuid AS id, n.folder::boolean AS folder FROM named_target_on_demand(l.note_id, l.written) n
    WHERE pinned.folder IS NOT false OFFSET 0
) named ON true;
