package encoder

import (
	"math"
	"slices"
)

type linear struct {
	matrix
	bias []float32
}

func (l linear) apply(out []float32, in *rows) { l.multiply(out, l.columns, in, l.bias) }

type layerNorm struct {
	weight, bias []float32
	epsilon      float64
}

// addAndApply adds to each row of a state, and then centres and scales it.
func (n layerNorm) addAndApply(state, added []float32, count int) {
	width := len(n.weight)
	weight, bias := n.weight[:width], n.bias[:width]
	for i := range count {
		row, more := state[i*width:][:width], added[i*width:][:width]
		var sum, squares float32
		for j := range row {
			value := row[j] + more[j]
			row[j], sum, squares = value, sum+value, squares+value*value
		}
		mean := sum / float32(width)
		scale := float32(1 / math.Sqrt(float64(max(squares/float32(width)-mean*mean, 0))+n.epsilon))
		for j, value := range row {
			row[j] = (value-mean)*scale*weight[j] + bias[j]
		}
	}
}

var (
	// exponential fades as e to the power of -x does: it is Taylor's series at a sixteenth of x.
	exponential = &polynomial{0x1p-24 / 720, 0x1p-20 / 120, 0x1p-16 / 24, 0x1p-12 / 6, 0x1p-8 / 2, 0x1p-4, 1}
	// normalTails fades as the share of a normal distribution beyond ±x does. It is formula 26.2.19 of Abramowitz and Stegun.
	normalTails = &polynomial{0.0000053830, 0.0000488906, 0.0000380036, 0.0032776263, 0.0211410061, 0.0498673470, 1}
)

func magnitude(value float32) float32 {
	const signBit = 1 << 31
	return math.Float32frombits(math.Float32bits(value) &^ signBit)
}

func applyGELU(values, scratch []float32) {
	for some := range slices.Chunk(values, len(scratch)) {
		tails := scratch[:len(some)]
		fade(tails, some, normalTails, 0)
		for i, value := range some {
			some[i] = (value + magnitude(value)*(1-tails[i])) / 2
		}
	}
}

// exponentiate is the softmax of the first count scores, but for the division by the sum that it returns. The others become zero.
func exponentiate(scores []float32, count int) (sum float32) {
	highest := scores[0]
	for _, score := range scores[:count] {
		if score > highest {
			highest = score
		}
	}
	for i := count; i < len(scores); i++ {
		scores[i] = -math.MaxFloat32
	}
	return fade(scores, scores, exponential, highest)
}
