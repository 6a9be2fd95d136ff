package filecontent

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"beryl/gen/limit"
)

const (
	timeForPDF   = 10 * time.Second
	memoryForPDF = 256 << 20
)

// pdfReaders runs PDFium as WebAssembly, which needs no cgo and sees neither the disk nor the network.
// There is one reader at a time, and a fresh one for each file.
var pdfReaders = sync.OnceValues(func() (pdfium.Pool, error) {
	const pageOfMemory = 64 << 10
	return webassembly.Init(webassembly.Config{
		MaxTotal: 1, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithCloseOnContextDone(true).WithMemoryLimitPages(memoryForPDF / pageOfMemory),
	})
})

func readPDF(ctx context.Context, file *io.SectionReader) (Text, error) {
	readers, err := pdfReaders()
	if err != nil {
		return Text{}, err
	}
	reader, err := readers.GetInstanceWithContext(ctx)
	if err != nil {
		return Text{}, err
	}
	content := make([]byte, file.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return Text{}, errors.Join(err, reader.Close())
	}
	inTime, cancel := context.WithTimeout(ctx, timeForPDF)
	defer cancel()
	var killing sync.WaitGroup
	killing.Go(func() {
		<-inTime.Done()
		_ = reader.Kill() // which also frees its memory
	})
	read := readPages(reader, content)
	cancel()
	killing.Wait()
	return read, ctx.Err()
}

func readPages(reader pdfium.Pdfium, content []byte) Text {
	opened, err := reader.OpenDocument(&requests.OpenDocument{File: &content})
	if errors.Is(err, pdferrors.ErrPassword) {
		return Text{Remark: "The PDF needs a password."}
	} else if err != nil {
		return Text{Remark: "The PDF is damaged, or takes too long to open."}
	}
	pages, err := reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return Text{Remark: "The PDF is damaged."}
	}
	var text strings.Builder
	for i := 0; i < pages.PageCount && text.Len() <= limit.FileText.Max; i++ {
		page, err := reader.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}})
		if err != nil {
			return Text{text.String(), fmt.Sprintf("Only %d of the PDF's %d pages are read. The next is damaged, or would take too much time or memory.", i, pages.PageCount)}
		}
		if words := strings.TrimSpace(pdfSpelling.Replace(page.Text)); words != "" {
			fmt.Fprintf(&text, "[Page %d]\n%s\n\n", i+1, words)
		}
	}
	if text.Len() == 0 {
		return Text{Remark: "The PDF has no text. It may be a scan."}
	}
	return Text{Text: text.String()}
}

// pdfSpelling drops what PDFium puts for a hyphen at the end of a line.
var pdfSpelling = strings.NewReplacer("\r\n", "\n", "\x02", "", "\ufffe", "")
