package site

import (
	"encoding/hex"
	"mime"
	"net/http"
	"regexp"

	"beryl/internal/feature/publicread"
	"beryl/internal/serve/httpx"
)

// inertMedia is what a browser may open in a tab. Anything else, SVG included, is a download there,
// though a page can still show it as a picture.
var inertMedia = regexp.MustCompile(`^(image/(png|jpeg|gif|webp|avif)|(audio|video)/[a-z0-9-]+)$`)

func (s *Site) serveFile(w http.ResponseWriter, r *http.Request) error {
	page, here, err := s.find(w, r)
	if !here {
		return err
	}
	admitted, ok := publicread.Admit(page, passOf(r))
	if !ok {
		return s.show(w, r, http.StatusForbidden, "notice",
			view{Title: "This file has a password", Notice: "Open the page that it belongs to first."})
	}
	file, content, err := s.public.File(r.Context(), admitted, r.PathValue("id"))
	if err != nil {
		return err
	}
	disposition := "attachment"
	if inertMedia.MatchString(file.ContentType) {
		disposition = "inline"
	}
	w.Header().Set("Content-Type", file.ContentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Name}))
	if page.Listed {
		w.Header().Del("X-Robots-Tag")
	}
	revalidate(w, "public-"+hex.EncodeToString(file.Sha256))
	httpx.ServeFile(w, r, content)
	return nil
}
