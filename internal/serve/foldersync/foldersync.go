// Package foldersync keeps a folder on disk in step with a server, as a client of its REST API.
//
// Each round reads the feed and the folder, pairs files with records, sends what has changed on disk, and then makes the
// folder what the server has. The server does the merging. Every step can be cut short: the next round finds what it has done by content.
package foldersync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"beryl/internal/rules/vaultpath"
)

// Options say what to keep in step.
type Options struct {
	Dir, URL, Token, Workspace string
	// Project, if set, is all that the folder holds.
	Project *uuid.UUID
	// DryRun only tells what a round would do.
	DryRun bool
	// Tell is given a line for each thing that is done or left undone, and Progress how far a long job is.
	Tell     func(line string)
	Progress func(done, all int)
	// Confirm is asked before many files are deleted.
	Confirm func(question string) bool
}

// Folder is one that is open for sync.
type Folder struct {
	Options
	state
	root   *os.Root
	lock   *flock.Flock
	server server
	disk   vaultpath.Disk
	listing

	// planned is where the server's records belong, parents first. It is nil when that has to be worked out again.
	planned []*vaultpath.Entry
	places  map[uuid.UUID]*vaultpath.Entry
	// refused has the content of the files that the server will not take, and told what has been said once.
	refused map[string]digest
	told    map[string]bool
	// flawed are the texts that are past a limit of notes.
	flawed map[digest]bool
	// deletions are the times of the last minute's, so that a slow rm -r counts as one.
	deletions []time.Time
	// hasNews is true if a round has something to look at.
	hasNews bool

	// grace is how long a file must be gone for that to count. Editors and other sync tools remove a file, or empty it, to write it anew.
	grace time.Duration
	// step comes before each request and each write to the disk, so that a test can stop there.
	step func()
}

// Open fails if another sync has the folder.
func Open(options Options) (f *Folder, err error) {
	f = &Folder{Options: options, refused: map[string]digest{}, told: map[string]bool{}, flawed: map[digest]bool{}, hasNews: true, grace: 400 * time.Millisecond, step: func() {}}
	if f.root, err = os.OpenRoot(options.Dir); err != nil {
		return nil, fmt.Errorf("%w; make the folder first, or mount it", err)
	}
	f.server = server{f, &http.Client{}}
	f.disk = vaultpath.Disk{TakesAnyName: runtime.GOOS != "windows", TellsCaseApart: runtime.GOOS == "linux"}
	if !options.DryRun {
		err = f.claim()
	}
	if err == nil {
		err = f.load()
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// claim locks the folder, clears away what a killed run has left, and asks the file system what it can hold.
func (f *Folder) claim() error {
	if err := f.root.MkdirAll(vaultpath.OwnFolder, 0o700); err != nil {
		return err
	}
	f.lock = flock.New(filepath.Join(f.Dir, lockFile))
	if isLocked, err := f.lock.TryLock(); !isLocked {
		return cmp.Or(err, fmt.Errorf("another beryl sync is running on %s", f.Dir))
	}
	const oddName = scratchFolder + `/Odd "name"?`
	if err := cmp.Or(f.root.RemoveAll(scratchFolder), f.root.Mkdir(scratchFolder, 0o700)); err != nil {
		return err
	}
	_, otherCase := f.root.Stat(strings.ToUpper(lockFile))
	f.disk = vaultpath.Disk{TakesAnyName: f.root.WriteFile(oddName, nil, 0o600) == nil, TellsCaseApart: otherCase != nil}
	return nil
}

// Close lets another sync have the folder.
func (f *Folder) Close() (err error) {
	if f.lock != nil {
		err = f.lock.Unlock()
	}
	return errors.Join(err, f.root.Close())
}

// ErrLeftOut ends a run that has done all that it could, and has told of the rest.
var ErrLeftOut = errors.New("some files are not in step; the lines above say why")

// MayPass reports whether it is worth watching after Once has ended with an error.
func MayPass(err error) bool { return errors.Is(err, ErrLeftOut) || errors.Is(err, errUnreachable) }

// Once makes rounds until there is nothing left to do.
func (f *Folder) Once(ctx context.Context) error {
	const mostRounds = 10 // while others keep writing
	for range mostRounds {
		f.isStale = nil
		if err := f.pull(ctx); err != nil {
			return err
		} else if hasActed, err := f.round(ctx); err != nil {
			return err
		} else if !hasActed {
			break
		}
	}
	if len(f.told) > 0 {
		return ErrLeftOut
	}
	return nil
}

// round reports whether it has changed anything on either side.
func (f *Folder) round(ctx context.Context) (hasActed bool, err error) {
	if err := f.scanUntilSettled(ctx); err != nil || !f.hasNews {
		return false, err
	}
	r := &round{Folder: f}
	r.pair()
	r.findOutgoing()
	if f.DryRun {
		r.tellPlan()
		return false, nil
	} else if err := r.guard(); err != nil {
		return false, err
	}
	if err = r.push(ctx); err == nil {
		err = r.apply(ctx)
	}
	f.hasNews = err != nil || r.hasActed
	return r.hasActed, errors.Join(err, f.save())
}

func (f *Folder) tell(verb, path string) { f.Tell(fmt.Sprintf("%-9s %s", verb, path)) }

// warn tells once of a file that is left as it is.
func (f *Folder) warn(path, why string) {
	if line := path + ": " + why; !f.told[line] {
		f.told[line] = true
		f.tell("skipped", line)
	}
}
