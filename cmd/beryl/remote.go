package main

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
)

// remote is for a command that is a client of a server.
type remote struct {
	URL       string `default:"http://${listen}" help:"The server's address."`
	Workspace string `placeholder:"ID" help:"The workspace, if the token reaches several."`
}

// token also checks the address.
func (c remote) token() (string, error) {
	// Not a flag, which other accounts could read in the list of processes.
	token := strings.TrimSpace(os.Getenv("BERYL_TOKEN"))
	if token == "" {
		return "", errors.New("set BERYL_TOKEN to a token from Settings → Devices")
	}
	if address, err := url.Parse(c.URL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return "", fmt.Errorf("--url %q must start with http:// or https://", c.URL)
	}
	return token, nil
}
