// Package encoder turns a text into a vector of its meaning, with a BERT model in the layout of Sentence Transformers.
//
// It needs no cgo: the products of matrices are in assembly for AVX2, and in plain Go elsewhere.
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
	panels                                             matrix
}

func (e *Encoder) newScratch() any {
	rows := func(width int) []float32 { return make([]float32, (mostTokens+tileRows)*width) }
	return &scratch{
		state: rows(e.width), query: rows(e.width), key: rows(e.width), value: rows(e.width), mixed: rows(e.width), sum: rows(e.width),
		wide: rows(e.layers[0].widen.columns), scores: rows(mostTokens),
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
	for _, each := range e.layers {
		each.query.apply(s.query, s.state, count)
		each.key.apply(s.key, s.state, count)
		each.value.apply(s.value, s.state, count)
		e.attend(s, count)
		each.attended.apply(s.sum, s.mixed, count)
		each.afterAttention.addAndApply(s.state, s.sum, count)
		each.widen.apply(s.wide, s.state, count)
		applyGELU(s.wide[:count*each.widen.columns])
		each.narrow.apply(s.sum, s.wide, count)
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
	size := e.width / e.heads
	for start := 0; start < e.width; start += size {
		s.panels.pack(s.key[start:], size, count, 1, e.width)
		s.panels.multiply(s.scores, mostTokens, s.query[start:], e.width, count, noBias[:])
		for i := range count {
			applySoftmax(s.scores[i*mostTokens:][:count], float32(1/math.Sqrt(float64(size))))
		}
		s.panels.pack(s.value[start:], count, size, e.width, 1)
		s.panels.multiply(s.mixed[start:], e.width, s.scores, mostTokens, count, noBias[:])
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
