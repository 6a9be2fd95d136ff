// Package interop holds Beryl to outside programs: the official conformance suite, the official TypeScript and Python clients, and Schemathesis.
// Run it with make test-interop.
package interop
