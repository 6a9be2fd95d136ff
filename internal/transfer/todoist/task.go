package todoist

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"beryl/gen/limit"
	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/rules/dates"
	"beryl/internal/transfer/importer"
)

// known are the columns that are read, or that say nothing about a task.
var known = []string{
	"TYPE", "CONTENT", "DESCRIPTION", "PRIORITY", "INDENT", "AUTHOR", "RESPONSIBLE", "DATE", "DATE_LANG", "TIMEZONE",
	"DURATION", "DURATION_UNIT", "DEADLINE", "DEADLINE_LANG", "IS_COLLAPSED",
}

// draft is a task as a table has it.
type draft struct {
	row
	section  string
	comments []string
	// above is the task that it is a subtask of, and path is the titles down to it.
	above *draft
	depth int
	path  string
	id    *uuid.UUID

	task   model.ExportedTask
	doubts []string
}

func (d *draft) doubt(column string, why error) {
	d.doubts = append(d.doubts, fmt.Sprintf("%s (%v): %s", column, why, d.cells[column]))
}

func (d *draft) title() string {
	title, _ := splitLabels(d.cells["CONTENT"])
	return title
}

// number reads a whole number, also with the decimals that a spreadsheet adds. It is 0 for an empty cell.
func (d *draft) number(column string, most int) int {
	value, err := strconv.ParseFloat(strings.Replace(cmp.Or(d.cells[column], "0"), ",", ".", 1), 64)
	if err != nil || value != math.Trunc(value) || value < 0 || value > float64(most) {
		d.doubt(column, errUnclear)
		return 0
	}
	return int(value)
}

// read fills in the task.
func (d *draft) read(table calendar) {
	const noPriority, minutesInDay = 4, 24 * 60
	d.task.Title, d.task.Tags = splitLabels(d.cells["CONTENT"])
	if d.section != "" {
		d.task.Tags = append(d.task.Tags, strings.ReplaceAll(d.section, ",", "")) // a form lists tags with commas
	}
	d.task.Priority = new(noPriority - cmp.Or(d.number("PRIORITY", noPriority), noPriority))

	unit := map[string]int{"": 1, "none": 1, "minute": 1, "day": minutesInDay}[strings.ToLower(d.cells["DURATION_UNIT"])]
	if unit > 0 {
		d.task.DurationMinutes = optional.UnlessZero(unit * d.number("DURATION", limit.Duration.Max/unit))
	} else if d.cells["DURATION"] != "" {
		d.doubt("DURATION", fmt.Errorf("in the unit %s", d.cells["DURATION_UNIT"]))
	}
	d.readDates(table)

	notes := append([]string{d.cells["DESCRIPTION"]}, d.comments...)
	if person := d.cells["RESPONSIBLE"]; person != "" {
		notes = append(notes, "Responsible: "+person)
	}
	d.task.Notes = optional.UnlessZero(importer.Paragraphs(notes...))
	for _, column := range slices.Sorted(maps.Keys(d.cells)) {
		if !slices.Contains(known, column) {
			d.doubt(column, errUnclear)
		}
	}
}

func (d *draft) readDates(table calendar) {
	if name := d.cells["TIMEZONE"]; name != "" && d.cells["DATE"] != "" {
		if zone, err := dates.Zone(name); err != nil {
			d.doubt("TIMEZONE", errUnclear)
		} else {
			table.exported = dates.FromWall(dates.Wall(table.exported, table.exported.Location()), zone)
		}
	}
	zone := table.exported.Location()
	if found, isRead := d.readDate(table, "DATE"); isRead {
		if d.task.ScheduledAt = dates.FormatDay(found.ScheduledOn); found.ScheduledAt != nil {
			d.task.ScheduledAt = new(found.ScheduledAt.Format(time.RFC3339))
		}
		if d.task.Repeat = found.rule; found.rule != nil {
			d.task.Series = &model.SeriesPlace{Zone: zone.String()}
		}
		d.task.DurationMinutes = cmp.Or(d.task.DurationMinutes, optional.UnlessZero(found.minutes))
	}
	if found, isRead := d.readDate(table, "DEADLINE"); isRead {
		if found.ScheduledAt != nil { // a spreadsheet adds midnight
			found.ScheduledOn = new(dates.DayOf(*found.ScheduledAt, zone))
		}
		d.task.DueOn = dates.FormatDay(found.ScheduledOn)
	}
}

func (d *draft) readDate(table calendar, column string) (reading, bool) {
	if d.cells[column] == "" {
		return reading{}, false
	}
	found, err := table.read(d.cells[column], d.cells[column+"_LANG"])
	if err == nil && column == "DEADLINE" && (found.rule != nil || found.minutes > 0) {
		err = errUnclear
	}
	if err != nil {
		d.doubt(column, err)
	} else if found.guess != "" {
		d.doubt(column, errors.New(found.guess))
	}
	return found, err == nil
}
