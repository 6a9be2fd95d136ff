package encoder

import "math"

type linear struct {
	matrix
	bias []float32
}

func (l linear) apply(out, in []float32, rows int) {
	l.multiply(out, l.columns, in, l.depth, rows, l.bias)
}

type layerNorm struct {
	weight, bias []float32
	epsilon      float64
}

// addAndApply adds to each row of a state, and then centres and scales it.
func (n layerNorm) addAndApply(state, added []float32, rows int) {
	width := len(n.weight)
	for i := range rows {
		row, more := state[i*width:][:width], added[i*width:][:width]
		var sum, squares float32
		for j := range row {
			row[j] += more[j]
			sum += row[j]
		}
		mean := sum / float32(width)
		for _, value := range row {
			squares += (value - mean) * (value - mean)
		}
		scale := float32(1 / math.Sqrt(float64(squares)/float64(width)+n.epsilon))
		for j := range row {
			row[j] = (row[j]-mean)*scale*n.weight[j] + n.bias[j]
		}
	}
}

// curve is a function by straight lines between its samples, which is quicker than package math.
type curve [curveSamples + 1]struct{ value, slope float32 }

const (
	samplesPerUnit = 256
	curveLength    = 16
	curveSamples   = curveLength * samplesPerUnit
)

func curveOf(function func(float64) float64) *curve {
	var c curve
	for i := range curveSamples {
		value := function(float64(i) / samplesPerUnit)
		c[i].value, c[i].slope = float32(value), float32(function(float64(i+1)/samplesPerUnit)-value)
	}
	return &c
}

// at takes a number that is not negative. Past its length a curve is zero.
func (c *curve) at(x float32) float32 {
	place := x * samplesPerUnit
	if !(place < curveSamples) {
		return 0
	}
	i := int(place)
	return c[i].value + c[i].slope*(place-float32(i))
}

var (
	decay = curveOf(func(x float64) float64 { return math.Exp(-x) })
	// geluDip is how far GELU lies below max(x, 0), which is the same on both sides of zero.
	geluDip = curveOf(func(x float64) float64 { return x * math.Erfc(x/math.Sqrt2) / 2 })
)

func applyGELU(values []float32) {
	const signBit = 1 << 31
	for i, value := range values {
		size := math.Float32frombits(math.Float32bits(value) &^ signBit)
		values[i] = (value+size)/2 - geluDip.at(size)
	}
}

func applySoftmax(scores []float32, scale float32) {
	highest, sum := scores[0], float32(0)
	for _, score := range scores {
		if score > highest {
			highest = score
		}
	}
	for i, score := range scores {
		scores[i] = decay.at((highest - score) * scale)
		sum += scores[i]
	}
	share := 1 / sum
	for i := range scores {
		scores[i] *= share
	}
}
