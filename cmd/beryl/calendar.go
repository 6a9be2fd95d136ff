package main

import (
	"context"

	"github.com/google/uuid"

	"beryl/internal/base/secret"
	"beryl/internal/feature/agenda"
	"beryl/internal/identity/account"
	"beryl/internal/op"
)

type calendarCommands struct {
	Create calendarCreateCommand `cmd:"" help:"Make a private feed of a user's tasks, and print its address. It is not shown again."`
	List   calendarListCommand   `cmd:"" help:"List a user's feeds."`
	Revoke tokenRevokeCommand    `cmd:"" help:"End a feed at once."`
}

type calendarCreateCommand struct {
	linking
	User      string      `required:"" placeholder:"EMAIL" help:"Whose tasks."`
	Name      string      `default:"Beryl" help:"What calendars call it."`
	Workspace *uuid.UUID  `placeholder:"ID" help:"Which workspace, if the user has several."`
	Project   []uuid.UUID `sep:"none" placeholder:"ID" help:"Narrow it to this project. Repeat for several."`
}

func (c *calendarCreateCommand) Run(ctx context.Context) error {
	return c.printLink(ctx, "calendar_create", func(admin *op.Admin) (string, error) {
		issued, err := account.CreateFeed(ctx, admin, account.TokenRequest{Email: c.User, Name: c.Name, Workspace: c.Workspace, Projects: c.Project})
		return agenda.CalendarPrefix + issued + agenda.CalendarSuffix, err
	})
}

type calendarListCommand struct {
	storage
	User string `required:"" placeholder:"EMAIL" help:"Whose feeds."`
}

func (c *calendarListCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "calendar_list", func(admin *op.Admin) error {
		feeds, err := account.Tokens(ctx, admin, c.User, secret.Feed)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "NAME", "REACHES"}}
		for _, feed := range feeds {
			rows = append(rows, []string{feed.ID.String(), feed.Name, reachOf(feed)})
		}
		return printTable(rows)
	})
}
