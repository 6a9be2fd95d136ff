package encoder

func init() { multiplyTile, dot = multiplyTileNEON, dotNEON }

//go:noescape
func multiplyTileNEON(out []float32, outStride int, in, panel []int16, rowScales, bias []float32, scale float32)

//go:noescape
func dotNEON(a, b []byte) (sum int32)
