-- Privileged: these run for somebody who has yet to give a password.

-- name: CountGuess :one
INSERT INTO password_guesses AS g (target, guesser) VALUES (@target, @guesser) ON CONFLICT (target, guesser) DO UPDATE
SET guesses = CASE WHEN g.since < @window_start THEN 1 ELSE least(g.guesses + 1, 1000000) END,
    since = CASE WHEN g.since < @window_start OR g.guesses = 0 THEN now() ELSE g.since END
RETURNING guesses, since;

-- name: UncountGuess :exec
UPDATE password_guesses SET guesses = greatest(guesses - 1, 0) WHERE target = @target AND guesser = @guesser;

-- name: ForgiveGuesses :exec
DELETE FROM password_guesses WHERE target = $1;

-- name: ForgetGuesses :exec
DELETE FROM password_guesses WHERE since < @window_start;

-- name: FindEarlierLogin :one
-- One of a user's logins, even one that has ended.
SELECT id FROM tokens WHERE secret_hash = ANY (@secret_hashes::bytea[]) AND user_id = @user_id AND purpose = 'login' ORDER BY id DESC LIMIT 1;
