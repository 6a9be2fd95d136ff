package markdown

import (
	"cmp"
	"io"
	"regexp"
)

var (
	// playerPage matches the sites whose pages Obsidian embeds in place of a picture.
	playerPage = regexp.MustCompile(`(?i)^https?://(?:(?:www|m|player)\.)?(youtube\.com|youtube-nocookie\.com|youtu\.be|vimeo\.com|twitter\.com|x\.com)/`)
	videoFile  = regexp.MustCompile(`(?i)^[^?#]*\.(mp4|webm|mov|ogv)($|[?#])`)
	framed     = regexp.MustCompile(`(?i)<iframe\s(?:[^<>]*?\s)?src=["'](https?://[^"'<>]*)["'][^<>]*>(?:\s*</iframe>)?`)
)

// writeVideo reports whether an address on another site is that of a video. A player is only linked to, since no page may run one.
func (s *scope) writeVideo(out io.Writer, url, shown string) bool {
	switch isFile := videoFile.MatchString(url); {
	case isFile && !s.LinksOutsidePictures:
		printf(out, `<video controls preload="metadata" src="%s"></video>`, url)
	case isFile || playerPage.MatchString(url):
		writeCard(out, url, shown)
	default:
		return false
	}
	return true
}

func writeCard(out io.Writer, url, shown string) {
	printf(out, `<a class="video" href="%s">%s</a>`, url, cmp.Or(shown, url))
}
