package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/db"
	"beryl/gen/model"
	"beryl/internal/base/secret"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

type tokenCommands struct {
	Create tokenCreateCommand `cmd:"" help:"Make a token and print it. It is not shown again."`
	List   tokenListCommand   `cmd:"" help:"List a user's tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

type tokenCreateCommand struct {
	storage
	User      string        `required:"" placeholder:"EMAIL" help:"Whom it acts for."`
	Name      string        `required:"" placeholder:"NAME" help:"What it is for, such as a device or an assistant."`
	Scopes    []model.Scope `required:"" placeholder:"SCOPE" help:"Some of: ${scopes}."`
	Workspace *uuid.UUID    `placeholder:"ID" help:"Narrow it to this workspace."`
	Project   []uuid.UUID   `sep:"none" placeholder:"ID" help:"Narrow it to this project. Repeat for several."`
	Expires   *string       `placeholder:"TIME" help:"When it ends, as an ISO 8601 date or time."`
}

func (c *tokenCreateCommand) Run(ctx context.Context) error {
	var issued string
	err := c.administer(ctx, "token_create", func(admin *op.Admin) (err error) {
		issued, err = account.CreateToken(ctx, admin, account.TokenRequest{
			Email: c.User, Name: c.Name, Scopes: c.Scopes, Workspace: c.Workspace, Projects: c.Project, Expires: c.Expires,
		})
		return err
	})
	if err == nil {
		fmt.Println(issued)
	}
	return err
}

type tokenListCommand struct {
	storage
	User string `required:"" placeholder:"EMAIL" help:"Whose tokens."`
}

func (c *tokenListCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "token_list", func(admin *op.Admin) error {
		tokens, err := account.Tokens(ctx, admin, c.User, secret.API)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "NAME", "REACHES", "EXPIRES", "SCOPES"}}
		for _, token := range tokens {
			expires := "never"
			if token.ExpiresAt != nil {
				expires = token.ExpiresAt.Format(time.RFC3339)
			}
			rows = append(rows, []string{token.ID.String(), token.Name, reachOf(token), expires, strings.Join(token.Scopes, ",")})
		}
		return printTable(rows)
	})
}

func reachOf(token db.ListTokensRow) string {
	switch {
	case token.ProjectIDs != nil:
		return "projects " + strings.Join(uuid.UUIDs(token.ProjectIDs).Strings(), ",")
	case token.WorkspaceID != nil:
		return "workspace " + token.WorkspaceID.String()
	default:
		return "every workspace"
	}
}

type tokenRevokeCommand struct {
	storage
	ID uuid.UUID `arg:"" help:"Its id, from the list command."`
}

func (c *tokenRevokeCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "token_revoke", func(admin *op.Admin) error { return account.RevokeToken(ctx, admin, c.ID) })
}
