package encoder

// These take nearly all the time, and are replaced where the processor has vector instructions.
var (
	multiplyTile = multiplyTilePortably
	roundRow     = roundRowPortably
	fade         = fadePortably
	dot          = dotPortably
)

func multiplyTilePortably(out []float32, outStride int, in, panel []int16, rowScales, bias []float32, scale float32) {
	depth := len(panel) / tileColumns
	for i := range tileRows {
		row := in[i*depth:][:depth]
		for j := 0; j < tileColumns; j += 2 {
			var left, right int32
			for k := 0; k < len(row)-1; k += 2 {
				first, second, cells := int32(row[k]), int32(row[k+1]), panel[k*tileColumns+2*j:][:4]
				left, right = left+first*int32(cells[0])+second*int32(cells[1]), right+first*int32(cells[2])+second*int32(cells[3])
			}
			out[i*outStride+j], out[i*outStride+j+1] = float32(left)*rowScales[i]*scale+bias[j], float32(right)*rowScales[i]*scale+bias[j+1]
		}
	}
}

// roundRowPortably scales a row to fullLength, and returns what one step is then worth.
func roundRowPortably(out []int16, in []float32) (scale float32) {
	var squares float32
	for _, value := range in {
		squares += value * value
	}
	scale = scaleFor(squares)
	enlarge := 1 / scale
	for i, value := range in {
		out[i] = rounded(value * enlarge)
	}
	return scale
}

// polynomial has its highest coefficient first.
type polynomial [7]float32

// fadePortably sets out to p(|in - centre|) to the power of -16, and returns the sum of that. It takes multiples of tileColumns.
func fadePortably(out, in []float32, p *polynomial, centre float32) (sum float32) {
	for i, value := range in {
		x := magnitude(value - centre)
		x = (((((p[0]*x+p[1])*x+p[2])*x+p[3])*x+p[4])*x+p[5])*x + p[6]
		x *= x
		x *= x
		x *= x
		out[i] = 1 / (x * x)
		sum += out[i]
	}
	return sum
}

func dotPortably(a, b []byte) (sum int32) {
	for i, value := range a {
		sum += int32(int8(value)) * int32(int8(b[i]))
	}
	return sum
}
