// Bench puts a bounded load on a Beryl of its own, on loopback, and on a bare handler beside it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"time"

	"github.com/alecthomas/kong"
)

// usualNotes is the default of Notes.
const usualNotes = 6571

type options struct {
	Parts       []string       `default:"tour,loads,bulk,large" enum:"tour,loads,bulk,large" help:"What to run: each feature by itself, many small calls, a few large jobs, and edits of large notes."`
	Vault       string         `type:"existingdir" help:"Use this vault, and not a made-up one. Its jobs need a folder named People."`
	Program     string         `default:"./beryl" type:"existingfile" help:"The built program."`
	Notes       int            `default:"6571" help:"How many notes the made-up vault has. The jobs grow with it."`
	Workspaces  int            `default:"1" help:"How many workspaces there are. Each other one has 90 notes."`
	Connections int            `default:"16"`
	Duration    time.Duration  `default:"2s" help:"How long each read runs in each round. A write runs five times as long, to take in the packing of the index."`
	Rounds      int            `default:"3"`
	Only        *regexp.Regexp `default:"." help:"Run only the loads whose names match this regular expression."`

	Baseline string `hidden:"" help:"Be the bare handler, on the database at this URL."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var o options
	command := kong.Parse(&o)
	if o.Baseline != "" {
		command.FatalIfErrorf(serveBaseline(ctx, o.Baseline))
	} else {
		command.FatalIfErrorf(run(ctx, o))
	}
}

func report(results []*result) {
	fmt.Println("| Load | Requests a second | To the baseline | p50, ms | p99, ms |\n|---|---|---|---|---|")
	rates := map[string]float64{}
	for _, each := range results {
		rates[each.name] = each.rate()
		ratio := ""
		if base := rates[each.against]; base > 0 {
			ratio = fmt.Sprintf("%.2f", each.rate()/base)
		}
		fmt.Printf("| %s | %.0f | %s | %.1f | %.1f |\n", each.name, each.rate(), ratio, each.percentile(50), each.percentile(99))
	}
}

// run gives each part a server of its own, so that its peak memory is its own.
func run(ctx context.Context, o options) error {
	parts := map[string]func(context.Context, *site) error{"tour": runTour, "loads": runLoads, "bulk": runBulk, "large": runLarge}
	for _, part := range o.Parts {
		if err := withSite(ctx, o, func(s *site) error { return parts[part](ctx, s) }); err != nil {
			return fmt.Errorf("%s: %w", part, err)
		}
	}
	return nil
}
