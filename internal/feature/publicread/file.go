package publicread

import (
	"context"
	"errors"
	"io"

	"beryl/gen/db"
	"beryl/internal/feature/file"
	"beryl/internal/rules/scrub"
)

// File returns one of the files that a page uses, and its content without where and with what it was taken.
func (s *Service) File(ctx context.Context, admitted Admitted, id string) (db.File, io.ReadSeeker, error) {
	page := admitted.page
	files, err := s.queries.ListPageFiles(ctx, page.WorkspaceID, page.NoteID)
	if err != nil {
		return db.File{}, nil, err
	}
	for _, used := range files {
		if used.File.ID.String() == id {
			content, err := s.publicCopy(ctx, used.File)
			return used.File, content, err
		}
	}
	return db.File{}, nil, ErrNotFound
}

func (s *Service) publicCopy(ctx context.Context, stored db.File) (io.ReadSeeker, error) {
	content := file.NewContent(stored.Size, func(start int) ([]byte, error) {
		return s.queries.GetPageFileChunk(ctx, stored.WorkspaceID, stored.ID, start)
	})
	public, found := s.copies.Get(string(stored.Sha256))
	if !found {
		var err error
		if public, err = scrub.Plan(content); errors.Is(err, scrub.ErrDamaged) {
			return nil, ErrNotFound
		} else if err != nil {
			return nil, err
		}
		s.copies.Add(string(stored.Sha256), public)
	}
	return public.Of(content), nil
}
