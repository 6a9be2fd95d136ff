package op

import "context"

// Growth follows the rows that a long call adds. A plan that was made for a small table can take any
// index for as good as another, so the tables are analysed each time that the rows have grown eightfold.
type Growth struct{ rows, analysed int }

// Add counts rows that have been stored.
func (g *Growth) Add(ctx context.Context, call *Call, rows int) error {
	const few, factor = 400, 8
	if g.rows += rows; g.rows < max(few, factor*g.analysed) {
		return nil
	}
	g.analysed = g.rows
	return call.DB.AnalyseKeys(ctx)
}
