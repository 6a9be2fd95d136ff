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
	Serve serveCommand `cmd:"" group:"Serving" help:"Serve the web app, MCP, REST and public pages."`
	MCP   mcpCommand   `cmd:"" group:"Serving" name:"mcp" help:"Speak MCP on stdio for a server, with the token in BERYL_TOKEN."`

	Sync    syncCommand    `cmd:"" group:"Data" help:"Keep a folder in step with a server, both ways, with the token in BERYL_TOKEN."`
	Import  importCommands `cmd:"" group:"Data" help:"Bring in an Obsidian vault or Todoist's files."`
	Export  exportCommand  `cmd:"" group:"Data" help:"Write a user's workspace to a folder that Obsidian opens."`
	Backup  backupCommand  `cmd:"" group:"Data" help:"Write the whole database to a file, also while it is being served."`
	Restore restoreCommand `cmd:"" group:"Data" help:"Load a backup into a new data folder or an empty database."`
	Trash   trashCommands  `cmd:"" group:"Data" help:"Empty the trash."`

	User     userCommands     `cmd:"" group:"Access" help:"Manage users."`
	Member   memberCommands   `cmd:"" group:"Access" help:"Manage who is in a workspace or a project."`
	Token    tokenCommands    `cmd:"" group:"Access" help:"Manage tokens."`
	Domain   domainCommands   `cmd:"" group:"Access" help:"Manage custom domains for public pages."`
	Calendar calendarCommands `cmd:"" group:"Access" help:"Manage calendar feeds."`

	Version    versionCommand    `cmd:"" group:"About" help:"Print the version."`
	Completion completionCommand `cmd:"" group:"About" help:"Print the script that has a shell complete commands and flags."`
}

func main() {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	parser := kong.Must(new(commands),
		kong.Name("beryl"),
		kong.Description("A workspace that you share with your AI assistants. Start with \"beryl serve\"."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.DefaultEnvars("BERYL"),
		kong.Vars{"listen": defaultListen, "data": defaultDataDir(), "timezone": hostTimezone(), "scopes": strings.Trim(fmt.Sprint(model.Scopes), "[]")},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if line, isAsked := os.LookupEnv("COMP_LINE"); isAsked {
		fmt.Println(strings.Join(completions(parser.Model.Node, line), "\n"))
		return
	}
	args := os.Args[1:]
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "--version": // as a flag, it would also be read from BERYL_VERSION
		args[0] = "version"
	}
	command, err := parser.Parse(args)
	if err != nil {
		parser.Fatalf("%v\nAdd --help to see what is expected.", err)
	}
	parser.FatalIfErrorf(command.Run())
}
