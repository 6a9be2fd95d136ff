//go:build unix

package cluster

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"
)

// tryLock takes a lock that lasts until the file is closed here and in every process that
// inherits it. The file is nil if the lock is taken.
func tryLock(path string, how int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err = syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB); err == nil {
		return file, nil
	}
	if errors.Is(err, syscall.EWOULDBLOCK) {
		err = nil
	}
	return nil, errors.Join(err, file.Close())
}

func waitForLock(ctx context.Context, path string, how int) (file *os.File, err error) {
	err = poll(ctx, func() (bool, error) {
		file, err = tryLock(path, how)
		return file != nil, err
	})
	return file, err
}

func isLocked(path string) (bool, error) {
	file, err := tryLock(path, syscall.LOCK_EX)
	if file == nil {
		return err == nil, err
	}
	return false, file.Close()
}

func poll(ctx context.Context, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Millisecond):
		}
	}
}
