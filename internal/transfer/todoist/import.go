// Package todoist imports Todoist's CSV files.
package todoist

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/optional"
	"beryl/internal/op"
	"beryl/internal/rules/dates"
	"beryl/internal/rules/vaultpath"
	"beryl/internal/transfer/importer"
)

// Incoming is a CSV, or a zip or a folder of them.
type Incoming struct {
	model.ImportTodoistInput
	importer.Input
}

// A backup names each file after its project and that project's id. A browser numbers a second download.
var nameSuffix = regexp.MustCompile(`(?i)(?: ?\[\w+\])?(?: \(\d+\))?\.(?:csv|tsv|txt)$`)

// Import brings in each table as a project.
func Import(ctx context.Context, call *op.Call, in Incoming) (model.ImportReport, error) {
	return importer.Run(ctx, call, in.ProjectID, optional.Or(false, in.DryRun), in.Input, func(run *importer.Import) error {
		im := csvImport{Import: run, exportedOn: dates.Day(optional.Or("", in.ExportedOn)), seen: map[string]int{}}
		if in.Folder == nil && !importer.IsZip(in.Content) {
			return im.take(ctx, optional.Or("Todoist", in.Name), in.Content.Size(), in.Modified, io.NewSectionReader(in.Content, 0, in.Content.Size()))
		}
		files, _, err := run.Unpack(in.Input)
		if err != nil {
			return err
		}
		return im.takeAll(ctx, files)
	})
}

type csvImport struct {
	*importer.Import
	exportedOn *time.Time
	// seen counts the projects of each name.
	seen map[string]int
}

func (im csvImport) takeAll(ctx context.Context, files fs.FS) error {
	var tables []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() || vaultpath.IsLitter(entry.Name()):
		case entry.Type().IsRegular() && strings.EqualFold(path.Ext(name), ".csv"):
			tables = append(tables, name)
		default:
			im.Remark(model.RemarkTypeSkipped, name, "It is not a CSV file.")
		}
		return err
	})
	if err != nil || tables == nil {
		return cmp.Or(err, refusal("There is no CSV file in it, so it is not a backup from Todoist."))
	}
	for i, name := range tables {
		if err := im.takeFile(ctx, files, name); err != nil {
			return err
		}
		im.Progress(float64(i+1) / float64(len(tables)))
	}
	return nil
}

func (im csvImport) takeFile(ctx context.Context, files fs.FS, name string) error {
	content, err := files.Open(name)
	if err != nil {
		return refusal("%s cannot be read: %v.", name, err)
	}
	defer content.Close()
	info, err := content.Stat()
	if err != nil {
		return err
	}
	return im.take(ctx, name, info.Size(), info.ModTime(), content)
}

func (im csvImport) take(ctx context.Context, file string, size int64, modified time.Time, content io.Reader) error {
	if size > int64(limit.Table.Max) {
		return fault.Over("", limit.Table, "Split it.")
	}
	rows, err := readTable(content)
	if err != nil {
		return refusal("%s: %v", fault.Shorten(file), err)
	}
	name := strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(nameSuffix.ReplaceAllString(path.Base(file), ""), "\x00", ""), ""))
	name = norm.NFC.String(fmt.Sprintf("%.*s", limit.Title.Max, cmp.Or(name, "Todoist")))
	im.seen[name]++

	zone := im.Call.Caller.Zone
	if modified.Year() < 2007 || modified.After(time.Now()) { // before Todoist, so it is no export's date
		modified = time.Now()
	}
	exported, _ := dates.Span(optional.Or(dates.DayOf(modified, zone), im.exportedOn), zone)
	key := fmt.Sprint("todoist ", im.seen[name], " ", name)
	if im.Project == nil { // everybody has an Inbox
		key += im.Call.Caller.UserID.String()
	}
	s := &sheet{file: file, name: name, key: key, calendar: calendar{exported: exported, monthFirst: orderOf(rows)}}
	s.arrange(im.Import, rows)
	return s.take(ctx, im.Import)
}
