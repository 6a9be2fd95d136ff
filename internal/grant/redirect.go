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

// knownApps have a scheme that is not a reversed domain name. Many other such schemes open a web page or send mail.
var knownApps = []string{"cursor", "vscode", "vscode-insiders", "vscodium", "windsurf", "zed"}

func checkRedirect(uri string) error {
	parsed, err := url.Parse(uri)
	isPlain := !strings.ContainsFunc(uri, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' || r == '\\' })
	if err == nil && isPlain && len(uri) <= longestRedirect && parsed.User == nil {
		isApp := parsed.Opaque == "" && (strings.Contains(parsed.Scheme, ".") || slices.Contains(knownApps, parsed.Scheme))
		if isApp || IsLoopback(parsed) || parsed.Scheme == "https" && parsed.Hostname() != "" {
			return nil
		}
	}
	return Refuse(invalidRedirect, "A redirect URI must be https, http on a loopback address, or an app's own scheme such as com.example.app, with no fragment.")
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
