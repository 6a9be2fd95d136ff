package encoder

import (
	"math"
	"slices"
)

// Products are taken in 16-bit integers, of which a processor multiplies twice as many at once. Each row and each
// column is scaled to a length of at most fullLength. So its cells fit 16 bits, and no sum of products overflows 32.
const fullLength = math.MaxInt16 - 1

// A tile is as much of a product as the processor's registers hold.
const tileRows, tileColumns = 6, 16

func padded(count int) int { return (count + tileColumns - 1) / tileColumns * tileColumns }

// rows is the left side of a product.
type rows struct {
	count, depth int
	cells        []int16
	scales       []float32
}

// take reads count rows that start stride apart. depth is a multiple of tileColumns.
func (r *rows) take(cells []float32, count, depth, stride int) {
	r.count, r.depth = count, depth
	r.cells, r.scales = resized(r.cells, (count+tileRows)*depth), resized(r.scales, count+tileRows)
	for i := range count {
		r.scales[i] = roundRow(r.cells[i*depth:][:depth], cells[i*stride:][:depth])
	}
}

func resized[T any](slice []T, size int) []T { return slices.Grow(slice[:0], size)[:size] }

// matrix is the right side of a product. It is stored in panels of tileColumns, each read from start to end
// for one tile. In a panel, each two cells of a column lie side by side.
type matrix struct {
	depth, columns int
	panels         []int16
	scale          float32
}

// take reads a matrix whose cell (i, j) is at i*down + j*across, and pads it with zeros.
func (m *matrix) take(cells []float32, depth, columns, down, across int) {
	m.depth, m.columns, m.panels = padded(depth), columns, resized(m.panels, padded(depth)*padded(columns))
	clear(m.panels)
	var longest float32
	for j := range columns {
		var squares float32
		for i := range depth {
			squares += cells[i*down+j*across] * cells[i*down+j*across]
		}
		longest = max(longest, squares)
	}
	m.scale = scaleFor(longest)
	for j, enlarge := 0, 1/m.scale; j < columns; j++ {
		panel := m.panels[j/tileColumns*tileColumns*m.depth+j%tileColumns*2:]
		for i := range depth {
			panel[i&^1*tileColumns+i&1] = rounded(cells[i*down+j*across] * enlarge)
		}
	}
}

// scaleFor returns what one step is worth in a row or column with that sum of squares.
func scaleFor(squares float32) float32 {
	return float32(math.Sqrt(float64(squares)+1e-20)) / fullLength
}

func rounded(value float32) int16 { return int16(int32(value+(1<<15+0.5)) - 1<<15) }

// multiply sets out to in × m + bias. It writes whole tiles, so out needs room for up to one more.
func (m *matrix) multiply(out []float32, outStride int, in *rows, bias []float32) {
	for j := 0; j < m.columns; j += tileColumns {
		panel := m.panels[j*m.depth:][:m.depth*tileColumns]
		for i := 0; i < in.count; i += tileRows {
			multiplyTile(out[i*outStride+j:][:(tileRows-1)*outStride+tileColumns], outStride,
				in.cells[i*m.depth:][:tileRows*m.depth], panel, in.scales[i:][:tileRows], bias[j:][:tileColumns], m.scale)
		}
	}
}
