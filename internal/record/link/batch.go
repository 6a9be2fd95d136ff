package link

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/op"
)

// Batch is Hold, Save and Attract for the many records that one call makes. Their own links are
// resolved last, so that each finds its best target whatever the order in which they came.
//
// Ids rise with time, so the call's ChangeID parts the notes that were there from the new ones.
type Batch struct {
	waiting          db.AddLinksParams
	records, linking []uuid.UUID
	keys             []string
	held             int
}

// Add takes a record that is yet to be stored.
func (b *Batch) Add(id uuid.UUID, title string, set Set) {
	b.records, b.keys = append(b.records, id), append(b.keys, set.Keys(title)...)
	w := &b.waiting
	for _, alias := range set.aliases {
		w.Aliased, w.Aliases = append(w.Aliased, id), append(w.Aliases, alias)
	}
	if len(set.written) > 0 {
		b.linking = append(b.linking, id)
	}
	for i := range set.written {
		w.NoteIDs, w.Positions = append(w.NoteIDs, id), append(w.Positions, i+1)
	}
	w.Written, w.Targets = append(w.Written, set.written...), append(w.Targets, set.targets...)
}

// Store runs insert, which stores the records added since the last time, and then stores their links.
func (b *Batch) Store(ctx context.Context, call *op.Call, insert func() error) error {
	if err := call.DB.PinLinks(ctx, nil, b.keys[b.held:], call.ChangeID); err != nil {
		return err
	}
	waiting := b.waiting
	b.held, b.waiting = len(b.keys), db.AddLinksParams{}
	if err := insert(); err != nil || len(waiting.NoteIDs)+len(waiting.Aliased) == 0 {
		return err
	}
	return call.DB.AddLinks(ctx, waiting)
}

// Resolve pins the links from all the records and to them. It tells done what share is behind it.
func (b *Batch) Resolve(ctx context.Context, call *op.Call, done func(share float64)) error {
	const atOnce = 500
	for keys := range slices.Chunk(b.keys, atOnce) {
		if err := call.DB.PinLinks(ctx, nil, keys, call.ChangeID); err != nil {
			return err
		}
	}
	for records := range slices.Chunk(b.records, atOnce) {
		if err := call.DB.AdoptLinks(ctx, records, call.ChangeID); err != nil {
			return err
		}
	}
	var pins op.Growth
	pinned := 0
	for notes := range slices.Chunk(b.linking, atOnce) {
		if err := call.DB.PinNewLinks(ctx, notes); err != nil {
			return err
		}
		if err := pins.Add(ctx, call, len(notes)); err != nil {
			return err
		}
		pinned += len(notes)
		done(float64(pinned) / float64(len(b.linking)))
	}
	return nil
}
