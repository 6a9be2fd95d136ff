package vaultpath

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"beryl/gen/limit"
)

const (
	// NoteSuffix ends a note's file, in any case.
	NoteSuffix = ".md"
	// OwnFolder holds what Beryl keeps in a vault.
	OwnFolder = ".beryl"
)

// TitleOf returns the title of the note that a file is by its name, or false for an attachment.
func TitleOf(name string) (title string, isNote bool) {
	title = strings.TrimSuffix(name, path.Ext(name))
	return title, strings.EqualFold(path.Ext(name), NoteSuffix) && strings.TrimSpace(title) != ""
}

// IsText reports whether a note can hold some content.
func IsText(content []byte) bool { return utf8.Valid(content) && !bytes.ContainsRune(content, 0) }

// IsName reports whether a record can have a name from a disk.
func IsName(name string) bool {
	return IsText([]byte(name)) && utf8.RuneCountInString(name) <= limit.Title.Max
}

// IsHidden reports whether a folder is left alone.
func IsHidden(folder string) bool { return strings.HasPrefix(folder, ".") }

// IsLitter reports whether a name is that of something which macOS or Windows leaves in a folder by itself.
func IsLitter(name string) bool {
	litter := []string{".ds_store", "__macosx", "icon\r", "thumbs.db", "ehthumbs.db", "desktop.ini"}
	return strings.HasPrefix(name, "._") || slices.Contains(litter, strings.ToLower(name))
}
