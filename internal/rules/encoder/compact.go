package encoder

import (
	"encoding/binary"
	"math"
	"slices"
)

// Compact is a vector of length one in a quarter of the space: its scale, and then a signed byte for each number.
type Compact []byte

const scaleSize, bytesAtOnce = 4, 16

// CompactOf pads the numbers with zeros to what dot takes.
func CompactOf(vector []float32) Compact {
	largest := max(slices.Max(vector), -slices.Min(vector), 1e-12)
	compact := make(Compact, scaleSize+(len(vector)+bytesAtOnce-1)/bytesAtOnce*bytesAtOnce)
	binary.LittleEndian.PutUint32(compact, math.Float32bits(largest/math.MaxInt8))
	for i, value := range vector {
		compact[scaleSize+i] = byte(int8(math.Round(float64(value / largest * math.MaxInt8))))
	}
	return compact
}

func (c Compact) scale() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(c)) }

// Cosine takes a vector of the same size.
func (c Compact) Cosine(other Compact) float32 {
	return float32(dot(c[scaleSize:], other[scaleSize:len(c)])) * c.scale() * other.scale()
}

// Mean returns the direction that some vectors of one size share.
func Mean(vectors []Compact) Compact {
	sum := make([]float32, len(vectors[0])-scaleSize)
	for _, vector := range vectors {
		for i, value := range vector[scaleSize:] {
			sum[i] += float32(int8(value)) * vector.scale()
		}
	}
	return CompactOf(Normalise(sum))
}

// LengthOfSum takes vectors of one size.
func LengthOfSum(vectors []Compact) float32 {
	var squares float32
	for i, one := range vectors {
		for _, other := range vectors[:i] {
			squares += 2 * one.Cosine(other)
		}
	}
	return float32(math.Sqrt(max(float64(squares)+float64(len(vectors)), 1e-6)))
}
