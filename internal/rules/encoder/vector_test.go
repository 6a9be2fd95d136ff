package encoder

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVectorInstructionsAgreeWithThePortableCode(t *testing.T) {
	const depth, stride = 37, 48
	random := rand.New(rand.NewPCG(1, 2))
	numbers := func(count int) (all []float32) {
		for range count {
			all = append(all, random.Float32()-0.5)
		}
		return all
	}
	in, panel, bias := numbers(tileRows*stride), numbers(depth*tileColumns), numbers(tileColumns)
	want, got := make([]float32, tileRows*stride), make([]float32, tileRows*stride)
	multiplyTilePortably(want, stride, in, stride, panel, bias)
	multiplyTile(got, stride, in, stride, panel, bias)
	assert.InDeltaSlice(t, want, got, 1e-5)

	a, b := CompactOf(Normalise(numbers(100))), CompactOf(Normalise(numbers(100)))
	assert.Equal(t, dotPortably(a[scaleSize:], b[scaleSize:]), dot(a[scaleSize:], b[scaleSize:]))
	assert.InDelta(t, 1, a.Cosine(a), 0.01)
}
