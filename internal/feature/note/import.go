package note

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/op/history"
	"beryl/internal/record/link"
	"beryl/internal/record/search"
)

// Batch is Create for many notes, in a few statements for each hundred.
type Batch struct {
	Links   link.Batch
	waiting []db.Note
	size    int
}

// Add takes a note whose place is authorized, or refuses it if it is past a limit.
func (b *Batch) Add(note db.Note) error {
	links, err := derive(&note)
	if err != nil {
		return err
	}
	note.Version = 1
	b.waiting, b.size = append(b.waiting, note), b.size+len(note.Body)
	b.Links.Add(note.ID, note.Title, links)
	return nil
}

// IsFull reports whether it is time to Store.
func (b *Batch) IsFull() bool { return len(b.waiting) >= 500 || b.size >= 2<<20 }

// Store makes the notes that were added.
func (b *Batch) Store(ctx context.Context, call *op.Call) error {
	notes := b.waiting
	if b.waiting, b.size = nil, 0; len(notes) == 0 {
		return nil
	}
	documents := make([]search.Document, len(notes))
	for i, note := range notes {
		call.Record(entryOf(nil, note))
		documents[i] = documentOf(note)
	}
	analysed := sync.OnceValue(func() search.Analysed { return search.AnalyseNew(documents) })
	go func() {
		defer func() { _ = recover() }() // the call below panics again, where op answers for it
		analysed()
	}()

	encoded, err := json.Marshal(notes)
	if err != nil {
		return err
	}
	if err := b.Links.Store(ctx, call, func() error { return call.DB.CreateNotes(ctx, encoded) }); err != nil {
		return err
	}
	return analysed().Index(ctx, call)
}

// Import lets change edit a note, and returns the version that results. No link's text is rewritten.
func Import(ctx context.Context, call *op.Call, id uuid.UUID, change func(*db.Note) error) (version int, err error) {
	before, err := lock(ctx, call, id)
	if err != nil {
		return 0, err
	}
	after := before
	if err := change(&after); err != nil || history.Same(fields(&before), fields(&after)) {
		return before.Version, err
	}
	return before.Version + 1, save(ctx, call, before, after)
}
