// Beryl is a self-hosted workspace that a person shares with their AI assistants.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"beryl/gen/model"
)

type commands struct {
	Serve    serveCommand     `cmd:"" help:"Serve the web app, MCP, REST and public pages."`
	MCP      mcpCommand       `cmd:"" name:"mcp" help:"Speak MCP on stdio for a server, with the token in BERYL_TOKEN."`
	Import   importCommands   `cmd:"" help:"Bring in an Obsidian vault or Todoist's files."`
	Export   exportCommand    `cmd:"" help:"Write a user's workspace to a folder that Obsidian opens."`
	Backup   backupCommand    `cmd:"" help:"Write the whole database to a file, also while it is being served."`
	Restore  restoreCommand   `cmd:"" help:"Load a backup into a new data folder or an empty database."`
	User     userCommands     `cmd:"" help:"Manage users."`
	Member   memberCommands   `cmd:"" help:"Manage who is in a workspace or a project."`
	Token    tokenCommands    `cmd:"" help:"Manage tokens."`
	Domain   domainCommands   `cmd:"" help:"Manage custom domains for public pages."`
	Calendar calendarCommands `cmd:"" help:"Manage calendar feeds."`
	Trash    trashCommands    `cmd:"" help:"Empty the trash."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	parser := kong.Must(new(commands),
		kong.Name("beryl"),
		kong.Description("A workspace that you share with your AI assistants."),
		kong.DefaultEnvars("BERYL"),
		kong.Vars{"listen": "127.0.0.1:7420", "data": defaultDataDir(), "timezone": hostTimezone(), "scopes": strings.Trim(fmt.Sprint(model.Scopes), "[]")},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		parser.Fatalf("%v; add --help to see what is expected", err)
	}
	parser.FatalIfErrorf(command.Run())
}
