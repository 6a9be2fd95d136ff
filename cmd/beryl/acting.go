package main

import (
	"context"
	"net/url"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"beryl/internal/base/pageurl"
	"beryl/internal/identity/account"
	"beryl/internal/op"
	"beryl/internal/postgres"
)

// acting is the flags of a command that runs an operation as a user.
type acting struct {
	storage
	User      string     `required:"" placeholder:"EMAIL" help:"Whom it acts for."`
	Workspace *uuid.UUID `placeholder:"ID" help:"Which workspace, if the user has several."`
}

// run admits arguments as a transport would, and then runs the operation on input, which holds them.
func (a acting) run(ctx context.Context, database *postgres.Database, operation *op.Operation, arguments, input any) (any, error) {
	var caller *op.Caller
	err := op.Administer(ctx, database, operation.ID, func(admin *op.Admin) (err error) {
		caller, err = account.Caller(ctx, admin, a.User, a.Workspace)
		return err
	})
	if err != nil {
		return nil, err
	}
	admitted, err := op.AdmitInput(caller, operation, arguments)
	if err != nil {
		return nil, err
	}
	service := op.NewService(database, op.Options{Addresses: pageurl.Book{Base: &url.URL{}}})
	result, err := service.Run(ctx, admitted, input)
	return result.Reply, err
}

// printable keeps a name from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
