package encoder

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVectorInstructionsAgreeWithThePortableCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := func(count int) (all []float32) {
		for range count {
			all = append(all, random.Float32()-0.5)
		}
		return all
	}
	const count, depth, columns = 7, 48, 32
	left, right, bias := numbers(count*depth), numbers(depth*columns), numbers(columns)
	var in rows
	var m matrix
	in.take(left, count, depth, depth)
	m.take(right, depth, columns, columns, 1)
	got, portable := make([]float32, (count+tileRows)*columns), make([]float32, tileRows*columns)
	m.multiply(got, columns, &in, bias)
	for at := range count * columns {
		want := bias[at%columns]
		for k := range depth {
			want += left[at/columns*depth+k] * right[k*columns+at%columns]
		}
		assert.InDelta(t, want, got[at], 1e-3)
	}
	multiplyTilePortably(portable, columns, in.cells, m.panels[:depth*tileColumns], in.scales, bias, m.scale)
	assert.InDeltaSlice(t, got[5*columns:][:tileColumns], portable[5*columns:][:tileColumns], 1e-5)

	row := make([]int16, depth)
	assert.InEpsilon(t, in.scales[0], roundRowPortably(row, left[:depth]), 1e-5)
	assert.InDeltaSlice(t, in.cells[:depth], row, 1)

	for _, fade := range []func(out, in []float32, p *polynomial, centre float32) float32{fade, fadePortably} {
		values := []float32{-math.MaxFloat32, -40, -9, -3, -1, -0.1, 0, 0.5, 1, 2, 2.5, 3, 4, 5, 6, 7}
		fade(got, values, normalTails, 0)
		sum := fade(portable, values, exponential, 7)
		for i, value := range values {
			assert.InDelta(t, math.Erfc(math.Abs(float64(value))/math.Sqrt2), got[i], 1e-5)
			assert.InDelta(t, math.Exp(float64(value-7)), portable[i], 1e-5)
			sum -= portable[i]
		}
		assert.InDelta(t, 0, sum, 1e-5)
	}

	a, b := CompactOf(Normalise(numbers(100))), CompactOf(Normalise(numbers(100)))
	assert.Equal(t, dotPortably(a[scaleSize:], b[scaleSize:]), dot(a[scaleSize:], b[scaleSize:]))
	assert.InDelta(t, 1, a.Cosine(a), 0.01)
}
