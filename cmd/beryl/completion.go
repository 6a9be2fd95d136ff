package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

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

// completions lists what the last word of a line could become. The shell offers files if there is nothing.
func completions(command *kong.Node, line string) []string {
	if point, err := strconv.Atoi(os.Getenv("COMP_POINT")); err == nil {
		line = fmt.Sprintf("%.*s", point, line)
	}
	words := strings.Split(line, " ")
	typed, before := words[len(words)-1], words[max(0, len(words)-2)]
	for _, word := range words[1:max(1, len(words)-1)] {
		if at := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word }); at >= 0 {
			command = command.Children[at]
		}
	}
	var offered []string
	for _, child := range command.Children {
		offered = append(offered, child.Name)
	}
	for _, argument := range command.Positional {
		offered = append(offered, argument.EnumSlice()...)
	}
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		if before == "--"+flag.Name && !flag.IsBool() {
			offered = flag.EnumSlice()
			break
		} else if strings.HasPrefix(typed, "-") {
			offered = append(offered, "--"+flag.Name)
		}
	}
	return slices.DeleteFunc(offered, func(word string) bool { return word == "" || !strings.HasPrefix(word, typed) })
}
