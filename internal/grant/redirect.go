package grant

import (
	"net/url"
	"slices"
	"strings"
)

const (
	invalidRedirect = "invalid_redirect_uri"
	longestRedirect = 2000
)

// browserSchemes are handled by the browser itself, and so cannot lead to an app.
var browserSchemes = []string{"about", "blob", "data", "file", "filesystem", "ftp", "http", "https", "intent", "javascript", "vbscript", "view-source", "ws", "wss"}

func checkRedirect(uri string) error {
	parsed, err := url.Parse(uri)
	isPlain := !strings.ContainsFunc(uri, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' || r == '\\' })
	if err == nil && isPlain && len(uri) <= longestRedirect && parsed.User == nil {
		isApp := parsed.Scheme != "" && !slices.Contains(browserSchemes, parsed.Scheme)
		if isApp || IsLoopback(parsed) || parsed.Scheme == "https" && parsed.Hostname() != "" {
			return nil
		}
	}
	return Refuse(invalidRedirect, "A redirect URI must be https, http on a loopback address, or an app's own scheme, with no fragment.")
}

// redirectsTo matches exactly, but for a loopback address's port, which an app picks as it starts.
func (c Client) redirectsTo(uri string) bool {
	return checkRedirect(uri) == nil && slices.ContainsFunc(c.RedirectURIs, func(own string) bool { return withoutLoopbackPort(own) == withoutLoopbackPort(uri) })
}

func withoutLoopbackPort(uri string) string {
	if parsed, err := url.Parse(uri); err == nil && IsLoopback(parsed) && parsed.Port() != "" {
		return strings.Replace(uri, parsed.Host, strings.TrimSuffix(parsed.Host, ":"+parsed.Port()), 1)
	}
	return uri
}
