// Package interop holds Beryl to outside programs: the official conformance suite, the official TypeScript and Python clients, Schemathesis and python-dateutil.
// Run it with make test-interop.
package interop
