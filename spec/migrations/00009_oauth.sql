-- +goose Up

-- Clients that registered themselves. One that is known by its metadata document has no row.
CREATE TABLE oauth_clients (
    id            text PRIMARY KEY,
    name          text NOT NULL,
    redirect_uris text[] NOT NULL,
    secret_hash   bytea,
    -- Who registered it, until it is first used. Such a client expires.
    unused_from   cidr,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON oauth_clients (created_at) WHERE unused_from IS NOT NULL;

-- What a person has consented to, until the client collects it.
CREATE TABLE oauth_codes (
    secret_hash  bytea PRIMARY KEY,
    client_id    text NOT NULL,
    client_name  text NOT NULL,
    redirect_uri text NOT NULL,
    challenge    text NOT NULL,
    resource     text NOT NULL,
    user_id      uuid NOT NULL REFERENCES users,
    workspace_id uuid NOT NULL REFERENCES workspaces,
    project_ids  uuid[],
    scopes       text[] NOT NULL,
    -- Set once it is used.
    token_id     uuid REFERENCES tokens,
    expires_at   timestamptz NOT NULL
);

-- A grant is a token whose own secret nobody has. Its client holds passing ones.
CREATE TABLE oauth_grants (
    token_id  uuid PRIMARY KEY REFERENCES tokens,
    client_id text NOT NULL,
    resource  text NOT NULL
);

CREATE TABLE oauth_access_tokens (
    secret_hash bytea PRIMARY KEY,
    token_id    uuid NOT NULL REFERENCES oauth_grants,
    scopes      text[] NOT NULL,
    expires_at  timestamptz NOT NULL
);

CREATE TABLE oauth_refresh_tokens (
    secret_hash bytea PRIMARY KEY,
    token_id    uuid NOT NULL REFERENCES oauth_grants,
    retired_at  timestamptz,
    expires_at  timestamptz NOT NULL
);
CREATE INDEX ON oauth_refresh_tokens (token_id) WHERE retired_at IS NULL;
