-- +goose Up

CREATE DOMAIN member_role AS text CHECK (VALUE IN ('viewer', 'editor', 'owner'));

CREATE TABLE users (
    id         uuid PRIMARY KEY,
    email      text NOT NULL UNIQUE,
    timezone   text NOT NULL,
    -- NULL until the user has followed a sign-in link.
    password_hash text,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE workspaces (
    id         uuid PRIMARY KEY,
    name       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE workspace_members (
    workspace_id uuid NOT NULL REFERENCES workspaces,
    user_id      uuid NOT NULL REFERENCES users,
    role         member_role NOT NULL,
    PRIMARY KEY (workspace_id, user_id)
);
CREATE INDEX ON workspace_members (user_id);

CREATE TABLE tokens (
    id           uuid PRIMARY KEY,
    user_id      uuid NOT NULL REFERENCES users,
    name         text NOT NULL,
    secret_hash  bytea NOT NULL UNIQUE,
    -- A secret opens one of these and no other.
    purpose      text NOT NULL CHECK (purpose IN ('api', 'feed', 'login')),
    scopes       text[] NOT NULL,
    -- NULL in the next three means that the token is not narrowed in that way.
    workspace_id uuid REFERENCES workspaces,
    project_ids  uuid[],
    expires_at   timestamptz,
    revoked_at   timestamptz,
    -- To the minute.
    used_at      timestamptz,
    created_at   timestamptz NOT NULL DEFAULT now(),
    CHECK (project_ids IS NULL OR workspace_id IS NOT NULL)
);
CREATE INDEX ON tokens (user_id);

-- A link that works once. It lets a user set their password, or else anybody join a workspace.
CREATE TABLE invitations (
    id           uuid PRIMARY KEY,
    secret_hash  bytea NOT NULL UNIQUE,
    user_id      uuid REFERENCES users,
    workspace_id uuid REFERENCES workspaces,
    role         member_role NOT NULL,
    -- An invitation to a workspace works only while whoever made it is an owner there.
    invited_by   uuid REFERENCES users,
    expires_at   timestamptz NOT NULL,
    CHECK ((user_id IS NULL) <> (workspace_id IS NULL))
);

-- Guesses at the password of an email, whether or not a user has it.
CREATE TABLE password_guesses (
    email_hash bytea PRIMARY KEY,
    guesses    integer NOT NULL DEFAULT 1,
    since      timestamptz NOT NULL DEFAULT now()
);

-- One row: where the last server to start is reached, for the commands that print a link.
CREATE TABLE served (base_url text NOT NULL);
INSERT INTO served VALUES ('');

-- Who the transaction acts for; ActAs in queries/access.sql sets them. Unset, they match no row.
CREATE FUNCTION caller_workspace() RETURNS uuid LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.workspace', true), '')::uuid $$;
CREATE FUNCTION caller_user() RETURNS uuid LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.user', true), '')::uuid $$;
-- The projects that the caller's token is narrowed to, or NULL.
CREATE FUNCTION caller_narrowing() RETURNS uuid[] LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.projects', true), '')::uuid[] $$;
CREATE FUNCTION caller_is_narrowed() RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT coalesce(current_setting('beryl.projects', true), '') <> '' $$;
-- The change that the transaction is making.
CREATE FUNCTION caller_change() RETURNS uuid LANGUAGE sql STABLE
    AS $$ SELECT nullif(current_setting('beryl.change', true), '')::uuid $$;
-- Whether the transaction sees into the trash for now; SeeTrash sets it.
CREATE FUNCTION caller_sees_trash() RETURNS boolean LANGUAGE sql STABLE
    AS $$ SELECT current_setting('beryl.trash', true) IS NOT DISTINCT FROM 'true' $$;
