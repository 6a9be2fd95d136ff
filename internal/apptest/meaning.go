package apptest

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"beryl/gen/model"
	"beryl/internal/op/meaning"
	"beryl/internal/serve/embedding"
	"beryl/internal/serve/server"
)

// Model returns the default model. The first test to ask downloads it. Without it tests are skipped, except in CI.
func Model(t testing.TB) meaning.Model {
	model, err := defaultModel()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("the model cannot be had: ", err)
	}
	require.NoError(t, err)
	return model
}

// StartWithModel is Start with search by meaning, on the default model.
func StartWithModel(t testing.TB) *App {
	model := Model(t)
	return StartWithSource(t, func(context.Context, func(string)) (meaning.Model, error) { return model, nil })
}

var defaultModel = sync.OnceValues(func() (meaning.Model, error) { return embedding.Default(context.Background(), func(string) {}) })

// StartWithSource returns once the model is loaded.
func StartWithSource(t testing.TB, source meaning.Source) *App {
	index, stop := meaning.Start(context.Background(), shared.database, source)
	t.Cleanup(stop)
	require.Eventually(t, func() bool { return index.Absence() == "" }, time.Minute, 10*time.Millisecond)
	return StartWith(t, server.Options{Meaning: index})
}

// AwaitMeaning waits until search by meaning has taken in all that the client sees.
func (c *Client) AwaitMeaning() {
	for Do[model.SearchResults](c, "search", Args{"query": "-x"}).Indexing != nil {
		time.Sleep(50 * time.Millisecond)
	}
}
