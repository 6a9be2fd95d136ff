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

	"beryl/internal/apptest"
)

type options struct {
	Program     string        `default:"./beryl" type:"existingfile" help:"The built program."`
	Notes       int           `default:"10000" help:"How many notes the workspace has."`
	Workspaces  int           `default:"1" help:"How many workspaces there are. Each other one has 90 notes."`
	Connections int           `default:"16"`
	Duration    time.Duration `default:"2s" help:"How long each read runs in each round. A write runs five times as long, to take in the packing of the index."`
	Rounds      int           `default:"3"`
	Only        string        `help:"Run only the loads whose names match this regular expression."`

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

func run(ctx context.Context, o options) error {
	only, err := regexp.Compile(o.Only)
	if err != nil {
		return err
	}
	return withSite(ctx, o, func(s *site) error {
		// Reads take turns, so that a drift in the machine's speed falls on all alike. Writes come last, as they add notes.
		var all []*result
		for i, group := range [][]load{s.reads(), s.writes()} {
			duration := o.Duration * time.Duration(1+4*i)
			var results []*result
			for _, each := range group {
				if only.MatchString(each.name) {
					results = append(results, &result{load: each})
				}
			}
			for range o.Rounds {
				for _, each := range results {
					if err := each.run(ctx, o.Connections, duration); err != nil {
						return fmt.Errorf("%s: %w", each.name, err)
					}
				}
			}
			all = append(all, results...)
		}
		report(all)
		fmt.Printf("\nPeak memory: Beryl %.0f MiB, the baseline %.0f MiB.\n", apptest.PeakMiB(s.beryl.Process.Pid), apptest.PeakMiB(s.baseline.Process.Pid))
		return nil
	})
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
