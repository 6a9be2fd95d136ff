// Package encoder turns a text into a vector of its meaning, with a BERT model in the layout of Sentence Transformers.
//
// It needs no cgo: the products of matrices are in assembly for AVX2 and NEON, and in plain Go elsewhere.
package encoder

import (
	"math"
	"slices"
	"sync"
)

// mostTokens is where the reference implementation cuts a text.
const mostTokens = 256

// Encoder is safe for concurrent use. Each call takes one core.
type Encoder struct {
	*vocabulary
	width, heads int
	// words stay in the file, since they are half of the model and a text needs few of them.
	words               tensor
	positions, textType []float32
	firstNorm           layerNorm
	layers              []layer
	scratch             sync.Pool
}

type layer struct {
	query, key, value, attended, widen, narrow linear
	afterAttention, afterAll                   layerNorm
}

// scratch holds a row for each token, and room for the rows that fill the last tile.
type scratch struct {
	state, query, key, value, mixed, sum, wide, scores []float32
	left                                               rows
	right                                              matrix
}

func (e *Encoder) newScratch() any {
	room := func(width int) []float32 { return make([]float32, (mostTokens+tileRows)*width) }
	return &scratch{
		state: room(e.width), query: room(e.width), key: room(e.width), value: room(e.width), mixed: room(e.width), sum: room(e.width),
		wide: room(e.layers[0].widen.columns), scores: room(mostTokens),
	}
}

// Encode returns the mean of the tokens' last states, with a length of one.
func (e *Encoder) Encode(text string) ([]float32, error) {
	tokens := e.tokens(text)
	s, count := e.scratch.Get().(*scratch), len(tokens)
	defer e.scratch.Put(s)
	clear(s.sum)
	for i, token := range tokens {
		row := s.sum[i*e.width:][:e.width]
		if err := e.words.read(row, token*e.width); err != nil {
			return nil, err
		}
		for j := range row {
			s.state[i*e.width+j] = e.positions[i*e.width+j] + e.textType[j]
		}
	}
	e.firstNorm.addAndApply(s.state, s.sum, count)
	from := func(cells []float32, depth int) *rows {
		s.left.take(cells, count, depth, depth)
		return &s.left
	}
	for _, each := range e.layers {
		state := from(s.state, e.width)
		each.query.apply(s.query, state)
		each.key.apply(s.key, state)
		each.value.apply(s.value, state)
		e.attend(s, count)
		each.attended.apply(s.sum, from(s.mixed, e.width))
		each.afterAttention.addAndApply(s.state, s.sum, count)
		each.widen.apply(s.wide, from(s.state, e.width))
		applyGELU(s.wide[:count*each.widen.columns], s.scores[:mostTokens])
		each.narrow.apply(s.sum, from(s.wide, each.widen.columns))
		each.afterAll.addAndApply(s.state, s.sum, count)
	}
	mean := make([]float32, e.width)
	for row := range slices.Chunk(s.state[:count*e.width], e.width) {
		for j, value := range row {
			mean[j] += value
		}
	}
	return Normalise(mean), nil
}

// attend mixes the values by how well their keys fit each query, one head at a time.
func (e *Encoder) attend(s *scratch, count int) {
	var sums [mostTokens]float32
	size := e.width / e.heads
	for start := 0; start < e.width; start += size {
		s.left.take(s.query[start:], count, size, e.width)
		s.right.take(s.key[start:], size, count, 1, e.width)
		s.right.scale /= float32(math.Sqrt(float64(size)))
		s.right.multiply(s.scores, mostTokens, &s.left, noBias[:])
		for i := range count {
			sums[i] = exponentiate(s.scores[i*mostTokens:][:padded(count)], count)
		}
		s.left.take(s.scores, count, padded(count), mostTokens)
		for i := range count {
			s.left.scales[i] /= sums[i]
		}
		s.right.take(s.value[start:], count, size, e.width, 1)
		s.right.multiply(s.mixed[start:], e.width, &s.left, noBias[:])
	}
}

var noBias [mostTokens]float32

// Normalise scales a vector to a length of one, in place.
func Normalise(vector []float32) []float32 {
	var squares float64
	for _, value := range vector {
		squares += float64(value * value)
	}
	for i := range vector {
		vector[i] /= float32(max(math.Sqrt(squares), 1e-12))
	}
	return vector
}
