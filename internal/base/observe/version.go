package observe

import (
	"cmp"
	"runtime/debug"
)

// version is set by make dist. go install records its own.
var version string

// Version is a tag, a pseudo-version or "(devel)".
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, build.Main.Version, "(devel)")
	}
	return cmp.Or(version, "(devel)")
}
