package view

import "regexp"

var (
	webLink     = regexp.MustCompile(`\[([^\[\]]+)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)`)
	bareAddress = regexp.MustCompile(`https?://\S*[^\s.,;:!?)]`)
	wikilink    = regexp.MustCompile(`\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]`)
)

// plainTitle shows a task's links by their text.
func plainTitle(title string) string {
	return wikilink.ReplaceAllString(webLink.ReplaceAllString(title, "$1"), "$1")
}
