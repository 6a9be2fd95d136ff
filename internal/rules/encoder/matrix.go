package encoder

import "slices"

// A tile is as much of a product as the processor's registers hold.
const tileRows, tileColumns = 6, 16

// matrix is the right side of a product. It is stored in panels of tileColumns, each read from start to end for one tile.
type matrix struct {
	depth, columns int
	panels         []float32
}

// pack takes a matrix whose cell (i, j) is at i*down + j*across.
func (m *matrix) pack(cells []float32, depth, columns, down, across int) {
	size := depth * ((columns + tileColumns - 1) / tileColumns * tileColumns)
	m.depth, m.columns, m.panels = depth, columns, slices.Grow(m.panels[:0], size)[:size]
	clear(m.panels)
	for j := range columns {
		panel := m.panels[j/tileColumns*tileColumns*depth+j%tileColumns:]
		for i := range depth {
			panel[i*tileColumns] = cells[i*down+j*across]
		}
	}
}

// multiply sets out to in × m + bias. It writes whole tiles, so both need room for up to one more.
func (m *matrix) multiply(out []float32, outStride int, in []float32, inStride, rows int, bias []float32) {
	for j := 0; j < m.columns; j += tileColumns {
		panel := m.panels[j*m.depth:][:m.depth*tileColumns]
		for i := 0; i < rows; i += tileRows {
			multiplyTile(out[i*outStride+j:][:(tileRows-1)*outStride+tileColumns], outStride,
				in[i*inStride:][:(tileRows-1)*inStride+m.depth], inStride, panel, bias[j:][:tileColumns])
		}
	}
}

// These are replaced where the processor has vector instructions.
var (
	multiplyTile = multiplyTilePortably
	dot          = dotPortably
)

func multiplyTilePortably(out []float32, outStride int, in []float32, inStride int, panel, bias []float32) {
	for i := range tileRows {
		row := in[i*inStride:][:len(panel)/tileColumns]
		for j := 0; j < tileColumns; j += 4 {
			a, b, c, d := bias[j], bias[j+1], bias[j+2], bias[j+3]
			for k, value := range row {
				cells := panel[k*tileColumns+j:][:4]
				a, b, c, d = a+value*cells[0], b+value*cells[1], c+value*cells[2], d+value*cells[3]
			}
			copy(out[i*outStride+j:], []float32{a, b, c, d})
		}
	}
}

func dotPortably(a, b []byte) (sum int32) {
	for i, value := range a {
		sum += int32(int8(value)) * int32(int8(b[i]))
	}
	return sum
}
