package visit

import (
	"context"
	"io"

	"beryl/gen/db"
	"beryl/internal/file"
)

// File returns one of the files that a page uses, and its content.
func (s *Service) File(ctx context.Context, admitted Admitted, id string) (db.File, io.ReadSeeker, error) {
	page := admitted.page
	files, err := s.queries.ListPageFiles(ctx, page.WorkspaceID, page.NoteID)
	if err != nil {
		return db.File{}, nil, err
	}
	for _, used := range files {
		if used.File.ID.String() == id {
			return used.File, file.NewContent(used.File.Size, func(start int) ([]byte, error) {
				return s.queries.GetPageFileChunk(ctx, page.WorkspaceID, used.File.ID, start)
			}), nil
		}
	}
	return db.File{}, nil, ErrNotFound
}
