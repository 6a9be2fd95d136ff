-- +goose Up

CREATE TABLE projects (
    workspace_id uuid NOT NULL REFERENCES workspaces,
    id           uuid NOT NULL,
    slug         text NOT NULL,
    name         text NOT NULL,
    description  text NOT NULL,
    status       text NOT NULL DEFAULT 'active',
    enabled      boolean NOT NULL DEFAULT true,
    visibility   text NOT NULL DEFAULT 'private',
    public_slug  text,
    location     text,
    region       text,
    country_code text,
    region_code  text,
    version      integer NOT NULL DEFAULT 1,
    created_at   timestamptz NOT NULL DEFAULT now(),
    updated_at   timestamptz NOT NULL DEFAULT now(),
    deleted_at   timestamptz,
    PRIMARY KEY (workspace_id, id),
    UNIQUE (workspace_id, slug)
);

CREATE TABLE project_members (
    workspace_id uuid NOT NULL,
    project_id   uuid NOT NULL,
    user_id      uuid NOT NULL,
    role         member_role NOT NULL,
    PRIMARY KEY (workspace_id, user_id, project_id),
    FOREIGN KEY (workspace_id, project_id) REFERENCES projects ON DELETE CASCADE,
    FOREIGN KEY (workspace_id, user_id) REFERENCES workspace_members ON DELETE CASCADE
);
CREATE INDEX ON project_members (workspace_id, project_id);

-- Members of workspaces and of projects alike. project_id is NULL for the workspace itself.
CREATE VIEW memberships WITH (security_invoker = true) AS
SELECT m.workspace_id, p.id AS project_id, coalesce(p.name, w.name)::text AS name, m.user_id, u.email, m.role,
       (p.status IS NOT DISTINCT FROM 'archived')::boolean AS archived
FROM (
    SELECT workspace_id, project_id, user_id, role FROM project_members
    UNION ALL
    SELECT workspace_id, NULL, user_id, role FROM workspace_members
) m
JOIN users u ON u.id = m.user_id
JOIN workspaces w ON w.id = m.workspace_id
LEFT JOIN projects p ON p.workspace_id = m.workspace_id AND p.id = m.project_id
WHERE p.deleted_at IS NULL;
