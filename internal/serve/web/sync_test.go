package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"beryl/internal/apptest"
)

func TestASittingOfSavesIsOneEntry(t *testing.T) {
	client := apptest.Owner(t, apptest.REST)
	for i := range 120 {
		client.Change("sync_push", args{"items": []args{{"name": fmt.Sprint(i, ".md"), "body": "x"}}})
	}
	page := client.SignIn().Read(client.URL + "/activity")
	assert.Equal(t, 1, strings.Count(page, `class="change"`))
	assert.Contains(t, page, "synced 120 saves")
}
