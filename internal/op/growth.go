package op

import "context"

// CountNew counts a record that the call has stored. A plan that was made for a small table can take
// any index for as good as another, so a call that adds many records has the tables analysed as they grow.
func (c *Call) CountNew(ctx context.Context) error {
	const many = 400
	if c.newRecords++; c.newRecords%many != 0 {
		return nil
	}
	return c.DB.AnalyseKeys(ctx)
}
