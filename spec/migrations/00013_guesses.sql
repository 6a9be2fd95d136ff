-- +goose Up

-- Guesses at a password are counted for each guesser, so that one cannot use up another's. internal/op/guess names both.
ALTER TABLE password_guesses RENAME email_hash TO target;
ALTER TABLE password_guesses ADD guesser text NOT NULL DEFAULT '', DROP CONSTRAINT password_guesses_pkey, ADD PRIMARY KEY (target, guesser);

DROP VIEW live_pages;
ALTER TABLE publications DROP guesses, DROP guesses_since;

-- What is public now. Expiry is part of the definition, so nothing has to sweep. host is empty for
-- the main address. A listed page may be named in indexes, feeds, sitemaps and backlinks.
CREATE VIEW live_pages WITH (security_invoker = true) AS
SELECT p.*, coalesce(d.host, '')::text AS host,
       (p.password_hash IS NULL AND (p.display ->> 'indexable')::boolean)::boolean AS listed,
       (CASE WHEN (p.display ->> 'title')::boolean THEN p.title ELSE p.first_heading END)::text AS shown_title
FROM publications p
LEFT JOIN domains d ON d.workspace_id = p.workspace_id AND d.id = p.domain_id
WHERE p.online AND (p.expires_at IS NULL OR p.expires_at > now());
