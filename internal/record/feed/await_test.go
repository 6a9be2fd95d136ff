package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/gen/model"
	"beryl/internal/apptest"
)

func TestEachWaitingReaderIsWokenByItsOwnWorkspace(t *testing.T) {
	t.Parallel()
	wait := func(client *apptest.Client, seconds int) <-chan model.Feed {
		answer, cursor := make(chan model.Feed, 1), follow(client).cursor
		go func() {
			defer close(answer)
			answer <- apptest.Do[model.Feed](client, "feed", args{"cursor": cursor, "wait": seconds})
		}()
		return answer
	}
	one, other := apptest.Owner(t, apptest.REST), apptest.Owner(t, apptest.REST)
	first, second, elsewhere := wait(one, 25), wait(one, 25), wait(other, 25)
	assert.Zero(t, (<-wait(one, 1)).Count, "with no change, a wait runs out")

	one.Note("notes_create", args{"title": "News"})
	assert.Equal(t, 1, (<-first).Count)
	assert.Equal(t, 1, (<-second).Count)
	other.Note("notes_create", args{"title": "Later"})
	assert.Equal(t, 1, (<-elsewhere).Count)
}
