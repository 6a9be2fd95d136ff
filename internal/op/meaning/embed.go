package meaning

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"beryl/gen/db"
	"beryl/internal/base/observe"
	"beryl/internal/postgres"
	"beryl/internal/rules/encoder"
)

// Source gets a model, and tells of its progress in a sentence.
type Source func(ctx context.Context, tell func(progress string)) (Model, error)

// Start gets the model and embeds what awaits that, in the background and until stop returns. It uses one core, so requests keep the others.
func Start(ctx context.Context, database *postgres.Database, source Source) (index *Index, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	index = &Index{}
	var worker sync.WaitGroup
	worker.Go(func() {
		const glance, firstRetry, longestRetry = 300 * time.Millisecond, 5 * time.Second, 10 * time.Minute
		for wait := time.Duration(0); ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			if err := index.work(ctx, database, source); err == nil {
				wait = glance
			} else if ctx.Err() == nil {
				observe.Chore(ctx, "index records by their meaning", err)
				wait = min(max(2*wait, firstRetry), longestRetry)
			}
		}
	})
	return index, func() { cancel(); worker.Wait() }
}

func (i *Index) work(ctx context.Context, database *postgres.Database, source Source) (err error) {
	if i.model() == nil {
		model, err := source(ctx, func(progress string) { i.absence.Store(&progress) })
		if err == nil {
			err = db.New(database).AwaitOtherModels(ctx, model.Name())
		}
		if err == nil {
			err = i.use(ctx, model)
		}
		if err != nil {
			i.absence.Store(new("The model for search by meaning could not be loaded. The server's log says why, and it will try again."))
			return err
		}
	}
	for more := true; more && err == nil; {
		start, uses := time.Now(), database.Stat().AcquireCount()
		err = database.Transact(ctx, postgres.Write, func(tx *postgres.Pipeline) (err error) {
			more, err = i.embedNext(ctx, db.New(tx))
			return err
		})
		// While requests keep the database busy, it rests for longer than it has worked.
		const busyPerSecond, longestRest = 200, time.Second
		if took := time.Since(start); float64(database.Stat().AcquireCount()-uses-1) > busyPerSecond*took.Seconds() {
			time.Sleep(min(took*6/5, longestRest))
		}
	}
	return err
}

// embedNext reports false if no record waits, or another process is at work. It locks no row until it saves.
func (i *Index) embedNext(ctx context.Context, queries *db.Queries) (bool, error) {
	model := i.model()
	if isTaken, err := queries.TakeEmbedding(ctx); err != nil || !isTaken {
		return false, err
	}
	next, err := queries.NextToEmbed(ctx, mostPassages*passageSize, model.Name())
	if err != nil || len(next) == 0 {
		return false, err
	}
	record := next[0]
	saved := db.SaveVectorsParams{
		WorkspaceID: record.WorkspaceID, Number: record.Number, ChangedAt: record.ChangedAt, Model: model.Name(),
		Starts: []int64{}, Digests: []int64{}, Vectors: [][]byte{},
	}
	var changed []string
	for _, each := range passagesOf(record.Title, record.Text) {
		if !model.Reads(each.text) {
			continue
		}
		var vector []byte
		if at := slices.Index(record.Digests, each.digest()); at >= 0 {
			vector = record.Vectors[at]
		} else {
			changed = append(changed, each.text)
		}
		saved.Starts, saved.Digests, saved.Vectors = append(saved.Starts, int64(each.start)), append(saved.Digests, each.digest()), append(saved.Vectors, vector)
	}
	vectors, err := model.Embed(ctx, changed)
	if errors.Is(err, ErrRefused) { // its words will have to do, so that others do not wait behind it
		slog.WarnContext(ctx, "a record is left out of search by meaning", observe.Cause(err))
		saved.Starts, saved.Digests, saved.Vectors = []int64{}, []int64{}, [][]byte{}
	} else if err != nil {
		return false, err
	}
	for at, known := range saved.Vectors {
		if known == nil {
			saved.Vectors[at], vectors = encoder.CompactOf(vectors[0]), vectors[1:]
		}
	}
	return true, cmp.Or(queries.CommitLazily(ctx), queries.SaveVectors(ctx, saved))
}
