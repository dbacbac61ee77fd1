package record

import "strings"

// Change is one difference between before and after a call.
type Change struct {
	Channel Channel
	// Store is the witness tool, storage key, cookie, table, file, variable or element that holds the value.
	// For what is sent, it is the operation's name.
	Store string
	// Path leads from the store to the value, as "orders[].status". It is empty for the store itself.
	Path string
	Kind ChangeKind
	// Record identifies the element of a list that came, went or holds the value, as "AG-1".
	Record string
	// Before and After are the values as shortened JSON or text.
	Before, After string

	// Siblings is how many elements the list had before one came or went, and Left names the first few that it has now.
	Siblings int      `json:",omitempty"`
	Left     []string `json:",omitempty"`
	// Copy is set when the value that came or went stood in another place all along.
	Copy bool `json:",omitempty"`
	// Fetched is set when the place now holds what a server has just answered.
	Fetched bool `json:",omitempty"`
	// Operation is what was sent.
	Operation *Operation `json:",omitempty"`
}

// Channel is where a change was seen.
type Channel string

// The channels.
const (
	Witness        Channel = "witness"
	LocalStorage   Channel = "localStorage"
	SessionStorage Channel = "sessionStorage"
	Cookie         Channel = "cookie"
	IndexedDB      Channel = "IndexedDB"
	File           Channel = "file"
	Memory         Channel = "memory"
	Request        Channel = "request"
	// ServerRead is the answer to one of the page's own reads, asked again, and Database a table of the server's.
	ServerRead Channel = "read"
	Database   Channel = "database"
	PageText   Channel = "text"
	// Layout is an element's attributes or children, or what a field holds.
	Layout Channel = "layout"
)

// ChangeKind is what happened to a value.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Altered ChangeKind = "altered"
	Sent    ChangeKind = "sent"
)

// Anonymous reports whether the change is in a variable whose name a minifier chose, or that has none.
func (c *Change) Anonymous() bool {
	return c.Channel == Memory && (len(c.Store) <= 2 || c.Store == "this")
}

// IsElement reports whether a whole element of a list came or went.
func (c *Change) IsElement() bool { return c.Kind != Altered && strings.HasSuffix(c.Path, "[]") }

// OnScreen reports whether the change is only in what is shown.
func (c *Change) OnScreen() bool { return c.Channel == PageText || c.Channel == Layout }

// OnServer reports whether the change reaches a server.
func (c *Change) OnServer() bool {
	return c.Channel == Request || c.Channel == ServerRead || c.Channel == Database
}
