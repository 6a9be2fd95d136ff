package search

// cursor finds records in a list of postings, given falling numbers. Newer records win ties, so
// going from new to old lets a search drop an equal one at a glance.
type cursor struct {
	postings []posting
	passed   int
}

// next returns the highest number in the list that is not above one, or zero.
func (c *cursor) next(number int64) int64 {
	for ; c.passed < len(c.postings); c.passed++ {
		if found := c.postings[len(c.postings)-1-c.passed].number; found <= number {
			return found
		}
	}
	return 0
}

// seek returns nil if the record is not in the list.
func (c *cursor) seek(number int64) *usage {
	if c.next(number) != number {
		return nil
	}
	return &c.postings[len(c.postings)-1-c.passed].usage
}
