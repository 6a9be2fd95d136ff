package main

import (
	"context"
	"os"
	"strings"

	"beryl/internal/serve/mcp"
)

type mcpCommand struct{ remote }

func (c *mcpCommand) Run(ctx context.Context) error {
	token, err := c.token()
	if err != nil {
		return err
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
