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

// memory is a copy of one workspace's vectors, since a search compares them all.
type memory struct {
	// catchingUp is held while the database is asked, and lock only while records is used.
	catchingUp sync.Mutex
	edition    int64
	// firstSize is how many records there were when it was loaded.
	firstSize int
	lock      sync.RWMutex
	// records are sorted by number.
	records []passages
}

// passages holds its vectors end to end.
type passages struct {
	number  int64
	starts  []int64
	vectors []byte
	// lengthOfSum turns the sum of cosines with the passages into the cosine with the whole.
	lengthOfSum float32
}

func (p passages) vector(i int) encoder.Compact {
	size := len(p.vectors) / len(p.starts)
	return p.vectors[i*size:][:size]
}

func (p passages) all() (vectors []encoder.Compact) {
	for i := range p.starts {
		vectors = append(vectors, p.vector(i))
	}
	return vectors
}

// current returns a workspace's vectors, with all that any process has stored so far.
func (i *Index) current(ctx context.Context, queries *db.Queries, workspace uuid.UUID) (*memory, error) {
	const fullPage = 2000
	known, _ := i.workspaces.LoadOrStore(workspace, &memory{})
	m := known.(*memory)
	m.catchingUp.Lock()
	defer m.catchingUp.Unlock()
	isFirst := m.edition == 0
	for {
		rows, err := queries.ListVectorsAfter(ctx, workspace, m.edition, i.model().Name())
		if len(rows) > 0 {
			m.add(rows)
			m.edition = rows[len(rows)-1].Edition
		}
		if err != nil {
			return nil, err
		} else if len(rows) < fullPage {
			break
		}
	}
	// Nothing tells a copy of the records that have gone, so one that has doubled is loaded anew.
	if isFirst {
		m.firstSize = len(m.records)
	} else if len(m.records) > 2*m.firstSize+fullPage {
		i.workspaces.CompareAndDelete(workspace, m)
	}
	return m, nil
}

func (m *memory) find(number int64) (int, bool) {
	return slices.BinarySearchFunc(m.records, number, func(each passages, number int64) int { return cmp.Compare(each.number, number) })
}

func (m *memory) add(rows []db.ListVectorsAfterRow) {
	m.lock.Lock()
	defer m.lock.Unlock()
	var fresh []passages
	for _, row := range rows {
		record := passages{row.Number, row.Starts, slices.Concat(row.Vectors...), 0}
		record.lengthOfSum = encoder.LengthOfSum(record.all())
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

func (m *memory) vectorsOf(number int64) []encoder.Compact {
	m.lock.RLock()
	defer m.lock.RUnlock()
	if at, isKnown := m.find(number); isKnown {
		return m.records[at].all()
	}
	return nil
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
			cosine := sought.Cosine(record.vector(i))
			if best.Overall += cosine / record.lengthOfSum; cosine > best.Likeness {
				best.Likeness, best.Start = cosine, int32(start)
			}
		}
		best.Likeness, best.Overall = (best.Likeness-unrelated)/(1-unrelated), ((best.Likeness+2*best.Overall)/3-unrelated)/(1-unrelated)
		matches = append(matches, best)
	}
	return matches
}
