// Package meaning keeps a vector for each passage of each record, and says how like a text the records are.
// It knows nothing of access: internal/record/search decides what a caller gets to see of its answers.
package meaning

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/base/optional"
	"beryl/internal/rules/encoder"
)

// Model turns texts into vectors of length one.
type Model interface {
	// Name changes whenever the vectors would.
	Name() string
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Reads is false of a text of which the model makes little sense.
	Reads(text string) bool
	// Knows is true only of a word that is surely spelt right.
	Knows(word string) bool
}

// ErrRefused is what a Model fails with if it will never take some text.
var ErrRefused = errors.New("the model refuses the text")

// Index is one process's access to the vectors. Nil is an index that is turned off.
type Index struct {
	loaded atomic.Pointer[loaded]
	// absence says why there is no model yet.
	absence    atomic.Pointer[string]
	workspaces sync.Map
}

type loaded struct {
	Model
	// unrelated is the cosine that the model gives texts that have nothing in common.
	unrelated float32
}

// Absence says why search does not go by meaning, or is empty if it does.
func (i *Index) Absence() string {
	switch {
	case i == nil:
		return "Search by meaning is turned off, so this goes by words alone."
	case i.loaded.Load() != nil:
		return ""
	default:
		return "This goes by words alone for now. " + optional.Or("The model for search by meaning is being loaded.", i.absence.Load())
	}
}

func (i *Index) model() *loaded {
	if i == nil {
		return nil
	}
	return i.loaded.Load()
}

// Knows is that of the model, or false while there is none.
func (i *Index) Knows(word string) bool { return i.model() != nil && i.model().Knows(word) }

// use puts a model to work. Models differ in how alike they find all texts, so it measures that first.
func (i *Index) use(ctx context.Context, model Model) error {
	vectors, err := model.Embed(ctx, []string{
		"How long should bread rise?", "The council approved the budget for the bridge.", "Install the driver, then restart.",
		"Which birds migrate at night?", "She finished the marathon in four hours.", "Interest is paid at the end of each quarter.",
	})
	if err != nil {
		return err
	}
	var sum, pairs float32
	for at, one := range vectors {
		for _, other := range vectors[:at] {
			sum, pairs = sum+encoder.CompactOf(one).Cosine(encoder.CompactOf(other)), pairs+1
		}
	}
	i.loaded.Store(&loaded{model, min(max(sum/pairs, 0), 0.9)})
	return nil
}

// Match is a record, by its number in the search index, with its passage that is most like something.
type Match struct {
	Number int64
	// Likeness is about 0 for a text on another subject, and 1 for the same text.
	Likeness float32
	// Overall is a third of that and two thirds of the likeness of all its passages together, so that a note about a subject beats one that mentions it.
	Overall float32
	Start   int32
}

// LikeText returns a match for each record of a workspace that has vectors, by falling number. It returns none for a text that the
// model does not read. queries must be privileged.
func (i *Index) LikeText(ctx context.Context, queries *db.Queries, workspace uuid.UUID, text string) ([]Match, error) {
	const patience = 5 * time.Second
	model := i.model()
	if model == nil || !model.Reads(text) {
		return nil, nil
	}
	inTime, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	vectors, err := model.Embed(inTime, []string{text})
	if err != nil {
		return nil, errors.Join(ErrNoAnswer, err)
	}
	held, err := i.current(ctx, queries, workspace)
	if err != nil {
		return nil, err
	}
	return held.like(encoder.CompactOf(vectors[0]), model.unrelated), nil
}

// ErrNoAnswer is a failure of the model, after which a search can go on by words.
var ErrNoAnswer = errors.New("the model for search by meaning gave no answer")

// LikeRecord is LikeText for all of a record's text.
func (i *Index) LikeRecord(ctx context.Context, queries *db.Queries, workspace uuid.UUID, number int64) ([]Match, error) {
	if i.model() == nil {
		return nil, nil
	}
	held, err := i.current(ctx, queries, workspace)
	if err != nil {
		return nil, err
	}
	own := held.vectorsOf(number)
	if len(own) == 0 {
		return nil, nil
	}
	return held.like(encoder.Mean(own), i.model().unrelated), nil
}
