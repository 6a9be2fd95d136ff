package meaning

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/internal/rules/encoder"
)

// memory is a copy of one workspace's vectors, since a search compares them all. It keeps those of records that have gone.
type memory struct {
	// catchingUp is held while the database is asked, and lock only while records is used.
	catchingUp sync.Mutex
	edition    int64
	lock       sync.RWMutex
	// records are sorted by number.
	records []passages
}

// passages holds its vectors end to end.
type passages struct {
	number  int64
	starts  []int64
	vectors []byte
}

func (p passages) vector(i int) encoder.Compact {
	size := len(p.vectors) / len(p.starts)
	return p.vectors[i*size:][:size]
}

// current returns a workspace's vectors, with all that any process has stored so far.
func (i *Index) current(ctx context.Context, queries *db.Queries, workspace uuid.UUID) (*memory, error) {
	const fullPage = 2000
	known, _ := i.workspaces.LoadOrStore(workspace, &memory{})
	m := known.(*memory)
	m.catchingUp.Lock()
	defer m.catchingUp.Unlock()
	for {
		rows, err := queries.ListVectorsAfter(ctx, workspace, m.edition, i.model().Name())
		if len(rows) > 0 {
			m.add(rows)
			m.edition = rows[len(rows)-1].Edition
		}
		if len(rows) < fullPage {
			return m, err
		}
	}
}

func (m *memory) find(number int64) (int, bool) {
	return slices.BinarySearchFunc(m.records, number, func(each passages, number int64) int { return cmp.Compare(each.number, number) })
}

func (m *memory) add(rows []db.ListVectorsAfterRow) {
	m.lock.Lock()
	defer m.lock.Unlock()
	var fresh []passages
	for _, row := range rows {
		record := passages{row.Number, row.Starts, slices.Concat(row.Vectors...)}
		if at, isKnown := m.find(row.Number); isKnown {
			m.records[at] = record
		} else {
			fresh = append(fresh, record)
		}
	}
	if m.records = append(m.records, fresh...); fresh != nil {
		slices.SortFunc(m.records, func(a, b passages) int { return cmp.Compare(a.number, b.number) })
	}
}

func (m *memory) vectorsOf(number int64) (vectors []encoder.Compact) {
	m.lock.RLock()
	defer m.lock.RUnlock()
	if at, isKnown := m.find(number); isKnown {
		for i := range m.records[at].starts {
			vectors = append(vectors, m.records[at].vector(i))
		}
	}
	return vectors
}

func (m *memory) like(sought encoder.Compact, unrelated float32) []Match {
	m.lock.RLock()
	defer m.lock.RUnlock()
	matches := make([]Match, 0, len(m.records))
	for _, record := range slices.Backward(m.records) {
		if len(record.starts) == 0 || len(record.vector(0)) != len(sought) {
			continue
		}
		best := Match{Number: record.number, Likeness: -1}
		for i, start := range record.starts {
			if cosine := sought.Cosine(record.vector(i)); cosine > best.Likeness {
				best.Likeness, best.Start = cosine, int32(start)
			}
		}
		best.Likeness = (best.Likeness - unrelated) / (1 - unrelated)
		matches = append(matches, best)
	}
	return matches
}
