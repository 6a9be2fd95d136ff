package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// start runs a server until it says where it listens. Its log goes to a file, as a service's does.
func start(ctx context.Context, program string, args ...string) (server *exec.Cmd, url string, err error) {
	log, err := os.CreateTemp("", "beryl-bench-")
	if err != nil {
		return nil, "", err
	}
	defer os.Remove(log.Name())
	defer log.Close()
	server = exec.CommandContext(ctx, program, args...)
	server.Stderr, server.Env = log, append([]string{"BERYL_SEMANTIC=off"}, os.Environ()...) // or it would embed the vault meanwhile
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

// site is Beryl and the baseline, each a process, on one private cluster. Beryl is driven from outside alone, so any version can be.
type site struct {
	options
	dir              string
	beryl, baseline  *exec.Cmd
	url, baselineURL string
	database         *pgxpool.Pool
}

func withSite(ctx context.Context, o options, work func(*site) error) (err error) {
	s := &site{options: o}
	if s.dir, err = os.MkdirTemp("/tmp", "beryl-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(s.dir)
	if s.beryl, s.url, err = start(ctx, o.Program, "serve", "--data", s.dir, "--listen", "127.0.0.1:0", "--rate-limit", "0", "--keep-backups", "0"); err != nil {
		return err
	}
	defer end(s.beryl)
	databaseURL := "postgres:///postgres?user=beryl&host=" + filepath.Join(s.dir, "postgres")
	if s.database, err = pgxpool.New(ctx, databaseURL); err != nil {
		return err
	}
	defer s.database.Close()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if s.baseline, s.baselineURL, err = start(ctx, self, "--program", self, "--baseline", databaseURL); err != nil {
		return err
	}
	defer end(s.baseline)
	return work(s)
}

// command runs the program on the site's data, and returns what it prints.
func (s *site) command(ctx context.Context, args ...string) (string, error) {
	printed, err := exec.CommandContext(ctx, s.Program, append(args, "--data", s.dir)...).Output()
	return strings.TrimSpace(string(printed)), err
}

// settle leaves the database as it would be after a while.
func (s *site) settle(ctx context.Context) error {
	for isBehind := true; isBehind; time.Sleep(200 * time.Millisecond) {
		if err := s.database.QueryRow(ctx, `SELECT EXISTS (SELECT FROM search_updates)`).Scan(&isBehind); err != nil {
			return err
		}
	}
	_, err := s.database.Exec(ctx, "VACUUM ANALYZE")
	if err == nil {
		_, err = s.database.Exec(ctx, "CHECKPOINT")
	}
	return err
}
