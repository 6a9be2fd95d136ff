package encoder

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		multiplyTile, roundRow, fade, dot = multiplyTileAVX2, roundRowAVX2, fadeAVX2, dotAVX2
	}
}

func roundRowAVX2(out []int16, in []float32) (scale float32) {
	scale = scaleFor(squaresAVX2(in))
	roundAVX2(out, in, 1/scale)
	return scale
}

//go:noescape
func multiplyTileAVX2(out []float32, outStride int, in, panel []int16, rowScales, bias []float32, scale float32)

//go:noescape
func squaresAVX2(in []float32) (sum float32)

//go:noescape
func roundAVX2(out []int16, in []float32, enlarge float32)

//go:noescape
func fadeAVX2(out, in []float32, p *polynomial, centre float32) (sum float32)

//go:noescape
func dotAVX2(a, b []byte) (sum int32)
