package backup

import (
	"archive/zip"
	"cmp"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/spec"
)

// draftSuffix marks a backup that is still being written.
const draftSuffix = ".partial"

// Write stores one moment of the database while others go on writing. The file appears whole or not at all.
func Write(ctx context.Context, pool *pgxpool.Pool, path string) error {
	if err := checkReplaceable(path); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+draftSuffix)
	if err != nil {
		return fmt.Errorf("write in %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	defer os.Remove(draft.Name())
	out := zip.NewWriter(draft)
	out.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) { return flate.NewWriter(to, flate.BestSpeed) })
	if err := cmp.Or(dump(ctx, pool, out), out.Close(), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func checkReplaceable(path string) error {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // there is nothing to lose
	}
	earlier, err := zip.OpenReader(path)
	if err == nil {
		defer earlier.Close()
		_, err = fs.Stat(earlier, headerFile)
	}
	if err != nil {
		return fmt.Errorf("%s is there already and is not a backup; name another file", path)
	}
	return nil
}

func dump(ctx context.Context, pool *pgxpool.Pool, out *zip.Writer) (err error) {
	h := header{Format: format, TakenAt: time.Now(), Sequences: map[string]int64{}}
	if h.Tables, err = listTables(ctx, pool); err != nil {
		return err
	} else if !has(h.Tables, "users") {
		return errors.New("this database holds no Beryl data")
	}
	add := func(name string, isBinary bool) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: h.TakenAt}
		if isBinary {
			header.Method = zip.Store
		}
		return out.CreateHeader(header)
	}
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		// The lock comes before the snapshot, since TRUNCATE and ALTER TABLE do not heed one.
		if _, err := tx.Exec(ctx, settings+"LOCK "+namesOf(h.Tables)+" IN ACCESS SHARE MODE"); err != nil {
			return err
		}
		err := tx.QueryRow(ctx, `SELECT (SELECT max(version_id) FROM goose_db_version), coalesce(jsonb_object_agg(sequencename, last_value), '{}')
			FROM `+ownSequences+` AND last_value IS NOT NULL`, spec.OwnObjects().Relations).Scan(&h.Schema, &h.Sequences)
		if err != nil {
			return err
		}
		for _, each := range h.Tables {
			to, err := add(each.file(), each.IsBinary)
			if err == nil {
				_, err = tx.Conn().PgConn().CopyTo(ctx, to, "COPY "+each.withColumns()+" TO STDOUT"+each.options())
			}
			if err != nil {
				return fmt.Errorf("copy %s: %w", each.Name, err)
			}
		}
		to, err := add(headerFile, false)
		if err != nil {
			return err
		}
		return json.NewEncoder(to).Encode(h)
	})
}
