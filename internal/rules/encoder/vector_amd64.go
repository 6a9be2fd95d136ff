package encoder

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		multiplyTile, dot = multiplyTileAVX2, dotAVX2
	}
}

//go:noescape
func multiplyTileAVX2(out []float32, outStride int, in []float32, inStride int, panel, bias []float32)

//go:noescape
func dotAVX2(a, b []byte) (sum int32)
