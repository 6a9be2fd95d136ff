package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Series is dated backups in one folder, for one process at a time.
type Series struct {
	Dir, Prefix string
	Keep        int
	// Free says how many bytes the folder's disk has left.
	Free func() (int64, error)
}

// headroom is left on the disk for the database to work in.
const headroom = 512 << 20

// Add takes the backup of a date unless that is there, and then drops the oldest. If space is short
// it drops them first, but never the latest.
func (s Series) Add(ctx context.Context, pool *pgxpool.Pool, date string) error {
	name := s.Prefix + date + ".zip"
	kept, err := s.list()
	if err != nil || slices.Contains(kept, name) {
		return err
	}
	var needed int64
	if err := pool.QueryRow(ctx, `SELECT sum(pg_table_size(oid))::bigint FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'`).Scan(&needed); err != nil {
		return err
	}
	if kept, err = s.makeRoom(kept, needed+headroom); err != nil {
		return err
	}
	if err := Write(ctx, pool, filepath.Join(s.Dir, name)); err != nil {
		return err
	}
	return s.remove(kept[:max(0, len(kept)+1-s.Keep)])
}

// list returns the backups, oldest first. It removes those that a killed process left unfinished.
func (s Series) list() (whole []string, err error) {
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !strings.HasPrefix(name, s.Prefix):
		case strings.HasSuffix(name, draftSuffix):
			err = errors.Join(err, s.remove([]string{name}))
		default:
			whole = append(whole, name)
		}
	}
	return whole, err
}

// makeRoom removes nothing unless that would be enough.
func (s Series) makeRoom(kept []string, needed int64) ([]string, error) {
	free, err := s.Free()
	if err != nil {
		return nil, err
	}
	oldest, room := 0, free
	for ; room < needed && oldest < len(kept)-1; oldest++ {
		if info, err := os.Stat(filepath.Join(s.Dir, kept[oldest])); err == nil {
			room += info.Size()
		}
	}
	if room < needed {
		return nil, fmt.Errorf("space is short: %s has %d MiB free, and a backup needs %d", s.Dir, free>>20, needed>>20)
	}
	return kept[oldest:], s.remove(kept[:oldest])
}

func (s Series) remove(names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(s.Dir, name)))
	}
	return err
}
