package view

import "regexp"

var (
	webLink     = regexp.MustCompile(`\[([^\[\]]+)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)`)
	bareAddress = regexp.MustCompile(`https?://\S*[^\s.,;:!?)]`)
	wikilink    = regexp.MustCompile(`\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]`)
	anyLink     = regexp.MustCompile(`\[([^\[\]]+)\]\((?:[^\s()]|\([^\s()]*\))+\)`)
	emphasis    = regexp.MustCompile(`(^|\s)(?:\*\*(\S(?:.*?\S)??)\*\*|==(\S(?:.*?\S)??)==|` + "`([^`]+)`)")
)

// plainTitle shows a task's links by their text, and its words without the marks around them.
func plainTitle(title string) string {
	return emphasis.ReplaceAllString(wikilink.ReplaceAllString(anyLink.ReplaceAllString(title, "$1"), "$1"), "$1$2$3$4")
}
