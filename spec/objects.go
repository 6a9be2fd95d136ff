package spec

import (
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

// Objects says what in a database is Beryl's. Other programs may keep objects in the same schema.
type Objects struct {
	// Relations are the names of the tables and views.
	Relations []string
	// Source holds the body of every function, which tells it from somebody else's of the same name.
	Source string
}

// OwnObjects reads them from the migrations, so that none can be forgotten.
var OwnObjects = sync.OnceValue(func() Objects {
	var source strings.Builder
	files, _ := fs.Glob(Migrations, "migrations/*.sql") // the files are embedded, so neither call can fail
	for _, file := range files {
		text, _ := Migrations.ReadFile(file)
		source.Write(text)
	}
	own := Objects{Relations: []string{"goose_db_version"}, Source: source.String()}
	for _, created := range regexp.MustCompile(`(?m)^CREATE (?:TABLE|VIEW) (\w+)`).FindAllStringSubmatch(own.Source, -1) {
		own.Relations = append(own.Relations, created[1])
	}
	return own
})
