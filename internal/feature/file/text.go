package file

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/jackc/pgx/v5"

	"beryl/gen/db"
	"beryl/internal/op"
	"beryl/internal/postgres"
	"beryl/internal/record"
	"beryl/internal/record/search"
	"beryl/internal/rules/filecontent"
)

// Content returns a file's bytes, which are fetched as they are read.
func Content(ctx context.Context, queries *db.Queries, file db.File) *io.SectionReader {
	return NewContent(file.Size, func(start int) ([]byte, error) { return queries.GetFileChunk(ctx, file.WorkspaceID, file.ID, start) })
}

// Text returns the text that is stored for a file, or else reads it.
func Text(ctx context.Context, queries *db.Queries, file db.File) (filecontent.Text, error) {
	stored, err := queries.GetFileText(ctx, file.WorkspaceID, file.ID)
	if err != nil {
		return filecontent.Text{}, err
	} else if len(stored) > 0 {
		return filecontent.Text(stored[0]), nil
	}
	return filecontent.ReadText(ctx, Content(ctx, queries, file))
}

// IndexTexts makes the text of new files searchable. It holds no transaction while it reads one.
func IndexTexts(ctx context.Context, database *postgres.Database) error {
	const atOnce = 100
	for queries := db.New(database); ; {
		files, err := queries.ListUnreadFiles(ctx, atOnce)
		for _, file := range files {
			text, failure := Text(ctx, queries, file)
			if failure == nil {
				failure = database.Transact(ctx, postgres.Write, func(tx *postgres.Pipeline) error { return index(ctx, db.New(tx), file, text) })
			}
			err = cmp.Or(err, failure)
		}
		if err != nil || len(files) < atOnce {
			return err
		}
	}
}

// indexIfQuick spares a small file the wait for IndexTexts.
func indexIfQuick(ctx context.Context, call *op.Call, file db.File, content *io.SectionReader) error {
	contentType, err := filecontent.TypeOf(content)
	if err != nil || filecontent.IsPDF(contentType) || file.Size > record.ChunkSize {
		return err
	}
	text, err := filecontent.ReadText(ctx, io.NewSectionReader(content, 0, content.Size()))
	if err != nil {
		return err
	}
	return index(ctx, call.Privileged, file, text)
}

func index(ctx context.Context, queries *db.Queries, file db.File, text filecontent.Text) error {
	_, err := queries.SaveFileText(ctx, db.SaveFileTextParams{WorkspaceID: file.WorkspaceID, ID: file.ID, Text: text.Text, Remark: text.Remark})
	if errors.Is(err, pgx.ErrNoRows) || err == nil && text.Text == "" {
		return nil
	} else if err != nil {
		return err
	}
	return search.Reindex(ctx, queries, file.WorkspaceID, file.ID)
}
