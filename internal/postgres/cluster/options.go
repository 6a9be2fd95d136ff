// Package cluster runs a private PostgreSQL server in Beryl's data folder.
//
// Every process that uses the folder shares one server: the first to open it starts the server and
// the last to close it stops it. File locks keep the count, so a process that is killed leaves
// nothing behind that the next one cannot clear up.
package cluster

import (
	"io"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// ClientConfigFile is the one file that Beryl keeps in the data folder besides the cluster's.
const ClientConfigFile = "mcp.json"

// Options say where a cluster lives and where its programs come from.
type Options struct {
	// Dir is the data folder.
	Dir string
	// MustExist keeps a mistyped folder from becoming a new, empty cluster.
	MustExist bool
	// Installations are the folders to look in for PostgreSQL's programs, best first.
	// Nil means BERYL_POSTGRES_DIR, or else PATH and the usual places.
	Installations []string
	// Download supplies the programs when none are installed. Nil means a checksummed download.
	Download embedded.BinaryProvider
	// Progress is told of slow steps.
	Progress io.Writer
}
