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
