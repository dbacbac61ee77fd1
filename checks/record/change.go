package record

// Change is one difference between before and after a call.
type Change struct {
	Channel Channel
	// Store is the witness tool, storage key, cookie, database, variable or element that holds the value.
	// For a request it is the method and address ("DELETE /api/orders/7"), for a socket its address.
	Store string
	// Path leads from the store to the value, as "orders[].status". It is empty for the store itself.
	Path string
	Kind ChangeKind
	// Record identifies the element of a list that came, went or holds the value, as "AG-1".
	Record string
	// Before and After are the values as shortened JSON or text. For what is sent, After is the body.
	Before, After string
	// Certain is set for a request whose method or GraphQL operation says that it writes.
	Certain bool
	// Unread is set for a request whose answer the tool did not wait for.
	Unread bool
	// Kept is set when nothing was lost or made: the value is still elsewhere in the page's state, or is a copy of what was just fetched.
	Kept bool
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
	Memory         Channel = "memory"
	Request        Channel = "request"
	Socket         Channel = "socket"
	PageText       Channel = "text"
	Database       Channel = "database"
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
func (c *Change) Anonymous() bool { return c.Channel == Memory && len(c.Store) <= 2 }
