package apptest

import (
	"fmt"
	"strings"
)

// PDF returns a document with one line on each page. It has no table of offsets, which a reader works out.
func PDF(lines ...string) []byte {
	var objects, pages strings.Builder
	for i, line := range lines {
		page, content := 10+2*i, fmt.Sprintf("BT /F1 12 Tf 72 720 Td (%s) Tj ET", line)
		fmt.Fprintf(&pages, "%d 0 R ", page)
		fmt.Fprintf(&objects, "%d 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources <</Font <</F1 3 0 R>>>> /Contents %d 0 R>> endobj\n", page, page+1)
		fmt.Fprintf(&objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", page+1, len(content), content)
	}
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj\n2 0 obj <</Type /Pages /Kids [%s] /Count %d>> endobj\n"+
		"3 0 obj <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> endobj\n%strailer <</Root 1 0 R>>\n%%%%EOF\n", &pages, len(lines), &objects)
}
