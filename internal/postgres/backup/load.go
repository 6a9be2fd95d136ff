package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"beryl/spec"
)

// File is a backup that has been found whole.
type File struct {
	*zip.ReadCloser
	header
}

// Open reads a backup to its end, which holds each part to its checksum.
func Open(path string) (*File, error) {
	archive, err := zip.OpenReader(path)
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		return nil, err
	}
	file := &File{ReadCloser: archive}
	if err == nil {
		if err = file.verify(); err != nil {
			_ = archive.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s is cut off, damaged or not a backup of Beryl's, so nothing was restored: %w", path, err)
	} else if file.Format > format {
		return nil, errors.Join(errors.New("a newer Beryl wrote this backup; upgrade Beryl"), archive.Close())
	}
	return file, nil
}

func (f *File) verify() error {
	text, err := fs.ReadFile(f, headerFile)
	if err == nil {
		err = json.Unmarshal(text, &f.header)
	}
	for _, each := range f.Tables {
		if err == nil {
			err = f.read(each, func(rows io.Reader) error {
				_, err := io.Copy(io.Discard, rows)
				return err
			})
		}
	}
	return err
}

func (f *File) read(of table, use func(io.Reader) error) error {
	rows, err := f.Open(of.file())
	if err != nil {
		return err
	}
	defer rows.Close()
	return use(rows)
}

// CheckEmpty refuses a database in which a restore would replace anything. Beryl's tables with no user are what an interrupted restore leaves.
func CheckEmpty(ctx context.Context, pool *pgxpool.Pool) error {
	tables, err := listTables(ctx, pool)
	isBlank := !slices.ContainsFunc(tables, func(each table) bool { return each.Name != "goose_db_version" })
	isBeryls := has(tables, "workspace_members") && has(tables, "password_guesses")
	inUse := !isBlank && !isBeryls
	if err == nil && !inUse && has(tables, "users") {
		err = pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM users)`).Scan(&inUse)
	}
	if inUse {
		return errors.New("this database is not empty, so nothing was restored; name a new data folder with --data, or an empty database")
	}
	return err
}

// Load fills tables that are at the backup's schema, all or nothing. Foreign keys are checked once, at the end.
func (f *File) Load(ctx context.Context, pool *pgxpool.Pool) error {
	tables, err := listTables(ctx, pool)
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
		var dropKeys, addKeys string
		err := tx.QueryRow(ctx, `
			SELECT coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I;', conrelid::regclass, conname), ''), ''),
			       coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s;', conrelid::regclass, conname, pg_get_constraintdef(oid)), '' ORDER BY oid), '')
			FROM pg_constraint WHERE contype = 'f' AND conrelid IN (SELECT to_regclass(name) FROM unnest($1::text[]) name)`, spec.OwnObjects().Relations).Scan(&dropKeys, &addKeys)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, settings+dropKeys+"TRUNCATE "+namesOf(tables)); err != nil {
			return err
		}
		for _, each := range tables {
			if err := f.loadTable(ctx, tx, each); err != nil {
				return fmt.Errorf("restore %s: %w", each.Name, err)
			}
		}
		if _, err := tx.Exec(ctx, addKeys); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `SELECT setval(format('%I', sequencename), ($2::jsonb ->> sequencename)::bigint)
			FROM `+ownSequences+` AND $2::jsonb ? sequencename`, spec.OwnObjects().Relations, f.Sequences)
		return err
	})
}

func (f *File) loadTable(ctx context.Context, tx pgx.Tx, into table) error {
	at := slices.IndexFunc(f.Tables, func(each table) bool { return each.Name == into.Name })
	if at < 0 {
		return errors.New("the backup lacks it")
	}
	return f.read(f.Tables[at], func(rows io.Reader) error {
		statement := "COPY " + f.Tables[at].withColumns() + " FROM STDIN" + f.Tables[at].options()
		if f.Tables[at].IsBinary { // a volatile condition keeps PostgreSQL from holding a thousand rows in memory
			statement += " WHERE random() < 2"
		}
		_, err := tx.Conn().PgConn().CopyFrom(ctx, rows, statement)
		return err
	})
}
