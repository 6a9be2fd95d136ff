package todoist

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/fault"
	"beryl/internal/base/textfold"
	"beryl/internal/feature/project"
	"beryl/internal/transfer/importer"
)

// sheet is one project's table.
type sheet struct {
	// file is how the report names it, and key is how a later import knows it.
	file, name, key string
	calendar
	drafts []*draft
	// about is what the table says that is no task's.
	about []string
	// attachments are the names of the files that its comments link to.
	attachments []string
}

// arrange nests a table's tasks, and gives them their sections and comments.
func (s *sheet) arrange(im *importer.Import, rows []row) {
	var (
		section string
		last    *draft
		unused  []row // sections with no task yet
	)
	for _, each := range rows {
		content := each.cells["CONTENT"]
		switch strings.ToLower(each.cells["TYPE"]) {
		case "meta", "type": // a view's style; the header again
		case "section":
			section, last, unused = content, nil, append(unused, each)
			if description := each.cells["DESCRIPTION"]; description != "" {
				s.about = append(s.about, content+": "+description)
			}
		case "note":
			var files []string
			if content, files = linkFiles(content); files != nil {
				s.attachments = append(s.attachments, files...)
			}
			if posted := each.cells["DATE"]; posted != "" {
				content += " (" + posted + ")"
			}
			if last == nil {
				s.about = append(s.about, content)
			} else {
				last.comments = append(last.comments, content)
			}
		case "task":
			next := &draft{row: each, section: section, above: last}
			next.depth = max(1, next.number("INDENT", limit.Nesting.Max))
			for next.above != nil && next.above.depth >= next.depth {
				next.above = next.above.above
			}
			next.path = fmt.Sprintf("%x", importer.Digest(cmp.Or(next.above, &draft{path: s.key}).path+"\n"+next.title()))
			if last == nil && len(unused) > 0 {
				unused = unused[:len(unused)-1]
			}
			last, s.drafts = next, append(s.drafts, next)
		default:
			im.Remark(model.RemarkTypeSkipped, s.label(each), "Its TYPE is %s, not task, section, note or meta: %.200s", fault.Excerpt(each.cells["TYPE"]), content)
		}
	}
	for _, empty := range unused {
		s.about = append(s.about, "A section with no tasks: "+empty.cells["CONTENT"])
	}
}

func (s *sheet) label(of row) string { return fmt.Sprintf("%s:%d", s.file, of.line) }

func (s *sheet) take(ctx context.Context, im *importer.Import) error {
	project, err := s.project(ctx, im)
	if err != nil {
		return err
	}
	if s.attachments != nil {
		im.Remark(model.RemarkTypeKept, s.file, "These files stayed with Todoist, and are linked to. Download them before you close your account: %.500s", strings.Join(s.attachments, ", "))
	}
	items := make([]*importer.Item, len(s.drafts))
	for i, each := range s.drafts {
		said := maps.Clone(each.cells) // not what was made of it, since "tomorrow" moves
		delete(said, "IS_COLLAPSED")
		items[i] = &importer.Item{Kind: model.KindTask, Path: each.path, Label: s.label(each.row), Digest: importer.Digest([]any{said, each.section, each.comments})}
	}
	if err := im.Recall(ctx, items...); err != nil {
		return err
	}
	for i, each := range s.drafts {
		each.read(s.calendar)
		if each.task.ProjectID = project; each.above != nil {
			each.task.ParentID = each.above.id
		}
		if each.id, err = im.Task(ctx, items[i], each.task, each.doubts); err != nil {
			return err
		}
	}
	return nil
}

// remarkOnNamesake tells of a project that has the table's name already. Its tasks do not go there unasked, since others may see it.
func (s *sheet) remarkOnNamesake(ctx context.Context, im *importer.Import) error {
	if !im.Call.Caller.Reads(model.KindProject) {
		return nil
	}
	projects, err := im.Call.DB.ListProjectNames(ctx)
	if slices.ContainsFunc(projects, func(name string) bool { return textfold.Case(name) == textfold.Case(s.name) }) {
		im.Remark(model.RemarkTypeKept, s.file, "There is a project named %s already, so this is a second one. To add to the first, undo this import and choose that project for it.", fault.Excerpt(s.name))
	}
	return err
}

// project returns the one that was asked for, or else the table's own, whose description keeps what is no task's.
func (s *sheet) project(ctx context.Context, im *importer.Import) (*uuid.UUID, error) {
	about := importer.Paragraphs(s.about...)
	if im.Project != nil || len(about) > limit.Description.Max {
		if about != "" {
			im.Remark(model.RemarkTypeSkipped, s.file, "This belongs to no task: %.1000s", about)
		}
		if about = ""; im.Project != nil {
			return im.Project, nil
		}
	}
	item := &importer.Item{Kind: model.KindProject, Path: s.key, Label: s.file, Digest: importer.Digest(about)}
	if err := im.Recall(ctx, item); err != nil {
		return nil, err
	}
	if origin := im.OriginOf(item); origin == nil || origin.Trashed {
		if err := s.remarkOnNamesake(ctx, im); err != nil {
			return nil, err
		}
		id, err := im.NewProject(ctx, s.name, &about)
		im.Created(item, id, 1)
		return &id, err
	}
	return im.Sync(ctx, item, func(over *importer.Origin) (uuid.UUID, int, error) {
		if err := im.Call.AlsoNeeds(model.ScopeWriteProjects, "This changes a project's description"); err != nil {
			return uuid.Nil, 0, err
		}
		version, err := project.Import(ctx, im.Call, *importer.Over(over), model.ExportedProject{Name: s.name, Description: &about})
		return over.RecordID, version, err
	})
}
