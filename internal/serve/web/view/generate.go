package view

// The files named _templ.go come from those named .templ, and static/ from web/.

//go:generate go tool -modfile=../../../../tools/go.mod templ generate -log-level error
//go:generate npm --prefix ../../../../web run --silent build
