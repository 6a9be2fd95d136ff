package main

import "strings"

// served is the flags of a command that prints an address on the server. They are serve's, so that its variables hold for both.
type served struct {
	Listen  string `default:"${listen}" help:"The address that the server listens on."`
	BaseURL string `placeholder:"URL" help:"The address that clients use, if it is not that one."`
}

func (s served) url(path string) string {
	if s.BaseURL == "" {
		return "http://" + s.Listen + path
	}
	return strings.TrimSuffix(s.BaseURL, "/") + path
}
