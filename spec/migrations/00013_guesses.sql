-- +goose Up

-- Guesses at a password are counted for each guesser, so that one cannot use up another's. internal/op/guess names both.
ALTER TABLE password_guesses RENAME email_hash TO target;
ALTER TABLE password_guesses ADD guesser text NOT NULL DEFAULT '', DROP CONSTRAINT password_guesses_pkey, ADD PRIMARY KEY (target, guesser);

ALTER TABLE publications DROP guesses, DROP guesses_since;
