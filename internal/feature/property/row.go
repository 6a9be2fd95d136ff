package property

import (
	"fmt"
	"strings"

	"beryl/gen/model"
	"beryl/internal/base/optional"
	"beryl/internal/record/query"
	"beryl/internal/rules/bases"
)

func columnsOf(q *query.Query, view bases.View, rows []*bases.File) []model.BaseColumn {
	columns := make([]model.BaseColumn, len(view.Columns))
	for i, column := range view.Columns {
		if columns[i] = (model.BaseColumn{Key: column.Key, Name: column.Name}); column.Summary != nil {
			columns[i].Summary = new(column.SummaryName + ": " + bases.Text(q.Summarise(column, rows)))
		}
	}
	return columns
}

func rowOf(q *query.Query, view bases.View, file *bases.File) model.BaseRow {
	row := model.BaseRow{ID: file.ID, Type: kindOf(file), Title: file.Name, Cells: make([]model.BaseCell, len(view.Columns))}
	if view.Group != nil {
		row.Group = new(bases.Text(q.Evaluate(view.Group, file)))
	}
	if view.Image != nil {
		if images := bases.ListOf(q.Evaluate(view.Image, file)); len(images) > 0 {
			row.Image = new(itemOf(q, bases.Image{Of: images[0]}))
		}
	}
	for i, column := range view.Columns {
		value := q.Evaluate(column.Value, file)
		if column.Key == "file.name" || column.Key == "file.basename" {
			value = file
		}
		row.Cells[i] = cellOf(q, value)
	}
	return row
}

func cellOf(q *query.Query, value bases.Value) model.BaseCell {
	const mostItems = 50
	cell, values := model.BaseCell{Items: []model.BaseItem{}}, bases.ListOf(value)
	for _, each := range values[:min(mostItems, len(values))] {
		cell.Items = append(cell.Items, itemOf(q, each))
	}
	if len(values) > mostItems {
		cell.Items = append(cell.Items, model.BaseItem{Text: fmt.Sprintf("and %d more", len(values)-mostItems)})
	}
	return cell
}

func itemOf(q *query.Query, value bases.Value) model.BaseItem {
	item, address := model.BaseItem{Text: fmt.Sprintf("%.1000s", bases.Text(value))}, bases.Text(bases.Plain(value))
	_, isImage := value.(bases.Image)
	_, isText := value.(string)
	if strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") {
		item.URL = new(fmt.Sprintf("%.2000s", address))
	} else if !isText {
		if file := q.FileOf(value); file != nil {
			item.ID, item.Type = &file.ID, new(kindOf(file))
		}
	}
	item.IsImage = optional.UnlessZero(isImage)
	return item
}

func kindOf(file *bases.File) model.Kind {
	if file.IsNote {
		return model.KindNote
	}
	return model.KindFile
}
