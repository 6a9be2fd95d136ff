package main

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/thlib/go-timezone-local/tzlocal"

	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
)

type userCommands struct {
	Add  userAddCommand  `cmd:"" help:"Add a user with a workspace, and print the workspace's id."`
	Set  userSetCommand  `cmd:"" help:"Change a user's time zone."`
	Link userLinkCommand `cmd:"" help:"Print a link that signs a user in once and lets them set a new password."`
}

type userLinkCommand struct {
	linking
	Email string `arg:"" help:"The user's email."`
}

func (c *userLinkCommand) Run(ctx context.Context) error {
	return c.printLink(ctx, "user_link", func(admin *op.Admin) (string, error) { return account.SignInLink(ctx, admin, c.Email) })
}

type userAddCommand struct {
	storage
	Email    string `arg:"" help:"The user's email."`
	Timezone string `default:"${timezone}" placeholder:"ZONE" help:"An IANA time zone; ${default} unless set"`
}

func (c *userAddCommand) Run(ctx context.Context) error {
	var workspace uuid.UUID
	c.mayCreate = true
	err := c.administer(ctx, "user_add", func(admin *op.Admin) (err error) {
		workspace, err = account.AddUser(ctx, admin, c.Email, c.Timezone)
		return err
	})
	if err == nil {
		fmt.Println(workspace)
	}
	return err
}

type userSetCommand struct {
	storage
	Email    string `arg:"" help:"The user's email."`
	Timezone string `required:"" placeholder:"ZONE" help:"An IANA time zone."`
}

func (c *userSetCommand) Run(ctx context.Context) error {
	return c.administer(ctx, "user_set", func(admin *op.Admin) error { return account.SetTimezone(ctx, admin, c.Email, c.Timezone) })
}

// hostTimezone is UTC where the host has no named zone, as in most containers.
func hostTimezone() string {
	name, _ := tzlocal.RuntimeTZ()
	if _, err := dates.Zone(name); err != nil {
		return "UTC"
	}
	return name
}
