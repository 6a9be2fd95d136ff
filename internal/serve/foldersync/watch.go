package foldersync

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watch keeps the folder in step until ctx ends. It waits out a server that cannot be reached.
func (f *Folder) Watch(ctx context.Context) error {
	watcher, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return err
	}
	defer watcher.Close()
	watched := map[string]fs.FileInfo{}
	f.isStale = nil // a folder is watched from when it is listed
	f.watch = func(name string) {
		name = filepath.Join(f.Dir, name)
		// A folder that has moved along with its parent would go on reporting its old path.
		if info, err := os.Stat(name); err == nil && !os.SameFile(info, watched[name]) {
			for old, was := range watched {
				if old == name || os.SameFile(info, was) {
					delete(watched, old)
					_ = watcher.Remove(old) // it may have ended by itself
				}
			}
			watched[name] = info
		}
		if err := watcher.Add(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			f.warn(f.Dir, "Some folders cannot be watched, so their changes take minutes to be seen: "+reasonOf(err))
		}
	}
	const longestPause = 10 * time.Second
	for pause := time.Duration(0); ; {
		var hasActed bool
		if err = f.pull(ctx); err == nil {
			hasActed, err = f.round(ctx)
		}
		if err == nil && pause > 0 {
			f.Tell("The server is back.")
			pause = 0
		}
		if err == nil && !hasActed {
			err = f.await(ctx, watcher)
		}
		switch {
		case ctx.Err() != nil:
			return nil // it has been asked to stop
		case errors.Is(err, errUnreachable):
			if pause == 0 {
				f.Tell(fmt.Sprint("Trying again until it answers: ", err))
			}
			pause, f.isStale = min(2*pause+100*time.Millisecond, longestPause), nil
			_ = sleep(ctx, pause)
		case err != nil:
			return err
		}
	}
}

// await returns when either side may have changed, and the folder has then been quiet for a moment.
func (f *Folder) await(ctx context.Context, watcher *fsnotify.Watcher) error {
	// A network's disk sends no events, so all is listed again now and then.
	const quiet, longestBurst, rescan = 100 * time.Millisecond, 600 * time.Millisecond, 5 * time.Minute
	ctx, cancel := context.WithCancel(ctx)
	answered := make(chan error, 1)
	var asking sync.WaitGroup
	asking.Go(func() {
		page, err := f.page(ctx, f.Cursor, 25)
		for err == nil && page.Cursor == f.Cursor && sleep(ctx, quiet) == nil {
			page, err = f.page(ctx, f.Cursor, 25)
		}
		answered <- err
	})
	defer asking.Wait()
	defer cancel()
	var isQuiet, isTooLong <-chan time.Time
	for isDue := time.After(rescan); ; {
		select {
		case event := <-watcher.Events:
			name, _ := filepath.Rel(f.Dir, event.Name)
			f.touch(filepath.ToSlash(name))
			f.touch(filepath.ToSlash(name) + "/")
			if isQuiet = time.After(quiet); isTooLong == nil {
				isTooLong = time.After(longestBurst)
			}
		case <-watcher.Errors: //nolint:errcheck // whichever it is, events have been lost
			f.isStale, isQuiet = nil, time.After(quiet)
		case <-isDue:
			f.isStale = nil
			return nil
		case err := <-answered:
			if err != nil || isQuiet == nil {
				return err
			}
		case <-isQuiet:
			return nil
		case <-isTooLong:
			return nil
		}
	}
}
