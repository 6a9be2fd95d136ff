package search

import (
	"context"
	"math"
	"slices"
	"strings"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/fault"
)

const (
	// usualText is the most bytes of a record that are fetched along with others'. A longer one is then fetched alone.
	usualText = 200_000
	// wholeForSnippets is that for a page of results, which are fewer.
	wholeForSnippets = 1 << 20
	// How many bytes of text one search may read: to rank passages first, and in all.
	textForPassages, textInAll = 4 << 20, 40 << 20
)

var errTooMuchText = fault.New(model.ErrorCodeLimitExceeded,
	"So many records have this query's quoted or excluded words that over %d MiB would have to be read. Add a rarer word, or a filter.", textInAll>>20).At("query")

// textTest is a question that only a record's plain text can answer.
type textTest struct {
	passes func(text string) bool
	// startSuffices is true if a text passes whenever its start does.
	startSuffices bool
	// budget is how many bytes the search may have read. Past it the test ends with errTooMuchText.
	budget int
}

// sift adds to passed those of some records that pass a test.
func (r *reader) sift(ctx context.Context, numbers []int64, test textTest, passed map[int64]bool) error {
	const batch = 100
	for some := range slices.Chunk(numbers, batch) {
		sources, err := r.call.DB.ListSources(ctx, usualText, some)
		if err != nil {
			return err
		}
		var long []db.ListSourcesRow
		for _, source := range sources {
			if isWhole := len(source.Text) == source.Size; (isWhole || test.startSuffices) && test.passes(r.plainText(source)) {
				passed[source.Number] = true
			} else if !isWhole {
				long = append(long, source)
			}
		}
		for _, source := range long {
			if r.bytesRead > test.budget {
				break
			}
			if source, err = r.inFull(ctx, source); err != nil {
				return err
			}
			if test.passes(r.plainText(source)) {
				passed[source.Number] = true
			}
		}
		if r.bytesRead > test.budget {
			return errTooMuchText
		}
	}
	return nil
}

// plainText has two spaces at each seam, which keep a phrase from running across it.
func (r *reader) plainText(source db.ListSourcesRow) string {
	r.bytesRead += len(source.Text)
	var text strings.Builder
	for _, part := range slices.Concat([]string{source.Title}, source.Tags, []string{source.Text}) {
		text.WriteString(plain(part))
	}
	if len(source.Text) < source.Size {
		return strings.TrimSuffix(text.String(), " ") // its last word may be cut
	}
	return text.String()
}

// inFull returns a source with all its text.
func (r *reader) inFull(ctx context.Context, source db.ListSourcesRow) (db.ListSourcesRow, error) {
	again, err := r.call.DB.ListSources(ctx, math.MaxInt32, []int64{source.Number})
	if err != nil {
		return source, err
	}
	return again[0], nil
}
