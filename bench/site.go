package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"time"

	"beryl/internal/apptest"
	"beryl/internal/postgres"
	"beryl/internal/postgres/cluster"
)

// site is Beryl and the baseline, each a process, on one private cluster.
type site struct {
	beryl, baseline         *exec.Cmd
	url, baselineURL, token string
	language                apptest.Language
	// linked are the tenth of the notes that are in folders and link to each other. plain are the rest.
	plain, linked []string
}

func withSite(ctx context.Context, o options, work func(*site) error) error {
	dir, err := os.MkdirTemp("/tmp", "beryl-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	database, err := postgres.Location{Cluster: cluster.Options{Dir: dir, Progress: io.Discard}}.Open(ctx)
	if err != nil {
		return err
	}
	defer database.Close()

	fmt.Fprintln(os.Stderr, "Making the notes")
	s := &site{language: apptest.NewLanguage(1)}
	if err := s.fill(ctx, database, o); err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if s.beryl, s.url, err = start(ctx, o.Program, "serve", "--data", dir, "--listen", "127.0.0.1:0", "--rate-limit", "0", "--keep-backups", "0"); err != nil {
		return err
	}
	defer end(s.beryl)
	if s.baseline, s.baselineURL, err = start(ctx, self, "--program", self, "--baseline", database.Config().ConnString()); err != nil {
		return err
	}
	defer end(s.baseline)
	fmt.Fprintln(os.Stderr, "Running the loads")
	return work(s)
}

// start runs a server until it says where it listens. Its log goes to a file, as a service's does.
func start(ctx context.Context, program string, args ...string) (server *exec.Cmd, url string, err error) {
	log, err := os.CreateTemp("", "beryl-bench-")
	if err != nil {
		return nil, "", err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	server = exec.CommandContext(ctx, program, args...)
	server.Stderr = log
	if err := server.Start(); err != nil {
		return nil, "", err
	}
	var said []byte
	for range 600 {
		time.Sleep(100 * time.Millisecond)
		if said, err = os.ReadFile(log.Name()); listening.Match(said) {
			return server, "http://" + string(listening.FindSubmatch(said)[1]), err
		}
	}
	end(server)
	return nil, "", fmt.Errorf("%s did not start: %s", program, said)
}

var listening = regexp.MustCompile(`listening on (\S+)\n`)

func end(server *exec.Cmd) {
	_ = server.Process.Signal(os.Interrupt)
	_ = server.Wait()
}
