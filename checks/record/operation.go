package record

import "strings"

// Operation is what a request or a socket message does, and not where it goes. One request may carry several.
type Operation struct {
	// Method is the one that the server acts on, also where a field or a header overrides that of the request.
	// It is SocketMethod for a socket message.
	Method string
	// Path has ids folded, as "/api/invoices/:id/void", and no query. It has an origin only when that is not the site's.
	Path string
	// Name is the name inside the request, where its protocol has one: JSON-RPC's method, a tRPC procedure, an event.
	Name string
	// Kind is what the protocol itself says of it.
	Kind OperationKind
	// Nature is what its method, its kind, its name and the config say together.
	Nature Nature
	// Fields are the arguments that it carries, without the protocol's envelope.
	Fields []Field
}

// SocketMethod is the Method of a socket message.
const SocketMethod = "SOCKET"

// OperationKind is what a protocol says of an operation. Most say nothing.
type OperationKind string

// The kinds of operation.
const (
	// Query only reads, and Mutation writes.
	Query    OperationKind = "query"
	Mutation OperationKind = "mutation"
	// Plumbing keeps a connection going: a handshake, a heartbeat, an acknowledgement.
	Plumbing OperationKind = "plumbing"
)

// Nature is how surely an operation reads or writes.
type Nature string

// The natures.
const (
	// Reading is a plain GET, a query, plumbing, or an entry of the config's reads.
	Reading Nature = "reading"
	// NamedRead, Unnamed and NamedWrite are a POST or a socket message, by the verb in its name.
	NamedRead  Nature = "named-read"
	Unnamed    Nature = "unnamed"
	NamedWrite Nature = "named-write"
	// Writing is a PUT, a PATCH, a DELETE or a mutation.
	Writing Nature = "writing"
)

// Writes reports whether an operation of this nature writes, whoever sends it.
func (n Nature) Writes() bool { return n == NamedWrite || n == Writing }

// Field is one argument of an operation. Name is a path such as "address.street", and Value is shortened text.
type Field struct{ Name, Value string }

// String names the operation as the config does: "POST /rpc reports.revenue".
func (o *Operation) String() string {
	return strings.TrimSpace(o.Method + " " + o.Path + " " + o.Name)
}
