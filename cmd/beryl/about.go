package main

import (
	"fmt"
	"runtime"

	"beryl/internal/base/observe"
)

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Printf("beryl %s (%s, %s/%s)\n", observe.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// completionCommand prints a script that has the shell ask the program itself, with the line in COMP_LINE.
type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c completionCommand) Run() error {
	_, err := fmt.Println(map[string]string{
		"bash": "complete -o default -C beryl beryl",
		"zsh":  "autoload -U +X bashcompinit && bashcompinit\ncomplete -o default -C beryl beryl",
		"fish": "complete -c beryl -f -n __fish_is_first_token\ncomplete -c beryl -a '(COMP_LINE=(commandline -cp) beryl)'",
	}[c.Shell])
	return err
}
