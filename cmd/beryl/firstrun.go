package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/google/uuid"

	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/postgres/cluster"
	"beryl/internal/serve/mcp"
)

// firstRun gives an empty database its owner, and the owner a client configuration that works as it is.
func (c *serveCommand) firstRun(ctx context.Context, database *postgres.Database, base *url.URL) error {
	path, zone, link := filepath.Join(c.Data, cluster.ClientConfigFile), hostTimezone(), ""
	err := op.Administer(ctx, database, "first_run", func(admin *op.Admin) error {
		if inUse, err := admin.DB.AnyUserExists(ctx); err != nil || inUse {
			return err
		}
		workspace, err := account.AddUser(ctx, admin, c.Owner, zone)
		if err != nil {
			return fmt.Errorf("--owner: %w", err)
		}
		token, err := account.CreateToken(ctx, admin, account.TokenRequest{Email: c.Owner, Name: cluster.ClientConfigFile, Scopes: op.UsualScopes, Workspace: &workspace})
		if err != nil {
			return err
		}
		if link, err = account.SignInLink(ctx, admin, c.Owner); err != nil {
			return err
		}
		// Inside the transaction: if the file cannot be written, the next start tries again.
		return writeClientConfig(path, base, token, workspace)
	})
	if err == nil && link != "" {
		fmt.Fprintf(os.Stderr, `Made the user %s, in the time zone %s, and a workspace.

To sign in, open this link within a day. It works once; "beryl user link" makes another.

    %s

To connect an assistant, copy this file's entry into its MCP settings:

    %s

The file holds a token that can read and write everything, but not publish.

`, c.Owner, zone, base.String()+link, path)
	}
	return err
}

func writeClientConfig(path string, base *url.URL, token string, workspace uuid.UUID) error {
	config, err := json.MarshalIndent(map[string]any{"mcpServers": map[string]any{"beryl": map[string]any{
		"type":    "http",
		"url":     base.String() + mcp.Path,
		"headers": map[string]any{"Authorization": "Bearer " + token, op.WorkspaceHeader: workspace},
	}}}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("the data folder is needed for %s; choose another with --data: %w", cluster.ClientConfigFile, err)
	}
	// One that is there holds the only copy of another database's token.
	if err := os.Rename(path, path+time.Now().Format(".20060102-150405")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.WriteFile(path, append(config, '\n'), 0o600)
}
