package oauthgrant

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	invalidRedirect = "invalid_redirect_uri"
	longestRedirect = 2000
)

// notAnApp matches the schemes that run a script, open a web page or a file, or send a message. A code sent there may leave this computer.
var notAnApp = regexp.MustCompile(`^(https?|wss?|s?ftps?|file|filesystem|blob|data|about|view-source|jar|(java|vb)script|mailto|tel|sms|smb|ssh|telnet|ldaps?|git|` +
	`intent|android-app|webcals?|feed|firefox.*|opera|opera-.*|brave|googlechromes?|chrome.*|microsoft-edge.*|x-safari.*|moz-extension|ms-.*|search-ms|web\+.*|.)$`)

func checkRedirect(uri string) error {
	parsed, err := url.Parse(uri)
	isPlain := !strings.ContainsFunc(uri, func(r rune) bool { return r <= ' ' || r > '~' || r == '#' || r == '\\' })
	if err == nil && isPlain && len(uri) <= longestRedirect && parsed.User == nil {
		isApp := parsed.Opaque == "" && parsed.Scheme != "" && !notAnApp.MatchString(parsed.Scheme)
		if isApp || IsLoopback(parsed) || parsed.Scheme == "https" && parsed.Hostname() != "" {
			return nil
		}
	}
	return Refuse(invalidRedirect, "A redirect URI must be https, http on a loopback address, or an app's own scheme such as com.example.app, with no fragment.")
}

// redirectsTo matches exactly, but for a loopback address's port, which an app picks as it starts.
func (c Client) redirectsTo(uri string) bool {
	if c.IsUnfetched {
		return checkRedirect(uri) == nil && staysWithClient(c.ID, uri)
	}
	return checkRedirect(uri) == nil && slices.ContainsFunc(c.RedirectURIs, func(own string) bool { return withoutLoopbackPort(own) == withoutLoopbackPort(uri) })
}

// staysWithClient is true of an address that needs no document to vouch for it: one on this computer, or at the
// origin of the client's id. That may have no query, which could tell the site to send the code on.
func staysWithClient(id, uri string) bool {
	own, _ := url.Parse(id) // both have been checked
	back, _ := url.Parse(uri)
	return IsLoopback(back) || back.Scheme == own.Scheme && strings.EqualFold(back.Host, own.Host) && back.RawQuery == ""
}

func withoutLoopbackPort(uri string) string {
	if parsed, err := url.Parse(uri); err == nil && IsLoopback(parsed) && parsed.Port() != "" {
		return strings.Replace(uri, parsed.Host, strings.TrimSuffix(parsed.Host, ":"+parsed.Port()), 1)
	}
	return uri
}
