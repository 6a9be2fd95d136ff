package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"beryl/internal/serve/mcp"
)

type mcpCommand struct {
	URL       string `default:"http://${listen}" help:"The server's address."`
	Workspace string `placeholder:"ID" help:"The workspace, if the token reaches several."`
}

func (c *mcpCommand) Run(ctx context.Context) error {
	// Not a flag, which other accounts could read in the list of processes.
	token := strings.TrimSpace(os.Getenv("BERYL_TOKEN"))
	if token == "" {
		return errors.New("set BERYL_TOKEN to a token from Settings → Devices")
	}
	if address, err := url.Parse(c.URL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return fmt.Errorf("--url %q must start with http:// or https://", c.URL)
	}
	bridge := mcp.Bridge{URL: strings.TrimSuffix(c.URL, "/"), Token: token, Workspace: c.Workspace}
	ended := make(chan error, 1)
	go func() { ended <- bridge.Run(ctx, os.Stdin, os.Stdout) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}
