-- +goose Up

-- What follows from a note's text and place is worked out when it is written. folders has the titles above
-- it from the top down, and links has each link's target once, in order and as the text spells it.
ALTER TABLE notes ADD folders text[] NOT NULL DEFAULT '{}', ADD links text[] NOT NULL DEFAULT '{}', ADD aliases text[] NOT NULL DEFAULT '{}';

-- The workspaces in which all of that is to be worked out again, before Beryl next uses the database.
CREATE TABLE rebuilds (workspace_id uuid PRIMARY KEY REFERENCES workspaces);
INSERT INTO rebuilds SELECT DISTINCT workspace_id FROM notes;

CREATE TEMPORARY TABLE pinned ON COMMIT DROP AS
WITH folders AS (
    SELECT n.workspace_id, n.id FROM notes n WHERE n.body = '' AND EXISTS (
        SELECT FROM notes child WHERE (child.workspace_id, child.parent_id) = (n.workspace_id, n.id) AND child.deleted_at IS NULL)
), adopted AS ( -- by a change that did not write the linking note
    SELECT DISTINCT ON (workspace_id, note_id, written, target_id) * FROM pin_log l
    WHERE added AND NOT EXISTS (SELECT FROM change_records r WHERE (r.workspace_id, r.record_id, r.change_id) = (l.workspace_id, l.note_id, l.change_id))
    ORDER BY workspace_id, note_id, written, target_id, at DESC
), removed AS (
    SELECT DISTINCT ON (workspace_id, note_id, written) * FROM pin_log l
    WHERE NOT added AND NOT EXISTS (SELECT FROM links WHERE (workspace_id, note_id, written) = (l.workspace_id, l.note_id, l.written))
    ORDER BY workspace_id, note_id, written, at DESC
)
SELECT pin.workspace_id, pin.note_id, pin.written, pin.target_id, adopted.change_id, NULL::uuid AS gone_in,
       row_number() OVER (PARTITION BY pin.workspace_id, pin.note_id, pin.written ORDER BY folders.id IS NOT NULL, pin.pinned_at) - 1 AS rank
FROM link_pins pin
LEFT JOIN adopted USING (workspace_id, note_id, written, target_id)
LEFT JOIN folders ON (folders.workspace_id, folders.id) = (pin.workspace_id, pin.target_id)
UNION ALL
SELECT workspace_id, note_id, written, target_id, NULL, change_id, 0 FROM removed;

DROP TABLE pin_log, link_pins, links;

-- A link is the key that a note's text has, with its targets in order. A reader gets the first that they
-- can see, so a hidden or trashed target acts like a missing one. Nearly every link has one row.
CREATE TABLE links (
    workspace_id uuid NOT NULL,
    note_id      uuid NOT NULL,
    written      text COLLATE "C" NOT NULL,
    link_name    text COLLATE "C" NOT NULL GENERATED ALWAYS AS (split_part(written, '/', -1)) STORED,
    rank         integer NOT NULL,
    -- The note's.
    project_id   uuid,
    -- NULL in the one row of a link that has no target yet.
    target_id    uuid,
    -- The change in which this target came to a link that was there before.
    adopted_in   uuid,
    -- The change in which the link left the text. Its targets are kept, in case an undo brings it back.
    gone_in      uuid,
    PRIMARY KEY (workspace_id, note_id, written, rank),
    FOREIGN KEY (workspace_id, note_id) REFERENCES notes ON DELETE CASCADE
);
INSERT INTO links (workspace_id, note_id, written, target_id, adopted_in, gone_in, rank, project_id)
SELECT pinned.*, n.project_id FROM pinned JOIN notes n ON (n.workspace_id, n.id) = (pinned.workspace_id, pinned.note_id);
CREATE INDEX ON links (workspace_id, link_name) WHERE gone_in IS NULL;
CREATE INDEX ON links (workspace_id, target_id) WHERE gone_in IS NULL AND target_id IS NOT NULL;
