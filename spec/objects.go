package spec

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

// Definitions is the SQL that makes every function, view and policy. The database gets it anew whenever it changes.
var Definitions = sync.OnceValue(func() string { return joined(definitions) })

// Objects says what in a database is Beryl's. Other programs may keep objects in the same schema.
type Objects struct {
	// Relations are the names of the tables and views.
	Relations []string
	// Source holds the body of every function, which tells it from somebody else's of the same name.
	Source string
}

// OwnObjects reads them from the migrations and the definitions, so that none can be forgotten.
var OwnObjects = sync.OnceValue(func() Objects {
	own := Objects{Relations: []string{"goose_db_version"}, Source: joined(Migrations) + Definitions()}
	for _, created := range regexp.MustCompile(`(?m)^CREATE (?:TABLE|VIEW) (\w+)`).FindAllStringSubmatch(own.Source, -1) {
		own.Relations = append(own.Relations, created[1])
	}
	return own
})

func joined(folder embed.FS) string {
	var source strings.Builder
	files, _ := fs.Glob(folder, "*/*.sql") // the files are embedded, so neither call can fail
	for _, file := range files {
		text, _ := folder.ReadFile(file)
		source.Write(text)
	}
	return source.String()
}
