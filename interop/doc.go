// Package interop holds Beryl to outside programs: the official conformance suite and TypeScript clients.
// Run it with make test-interop.
package interop
