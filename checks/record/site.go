// Package record holds what was observed on a site, and where it is defined. It is plain data that a run only adds to,
// and from which the verdicts can be reached again with no browser.
//
// Its strings are the page's own, less secrets: pass them through Quote or Inert before showing them.
package record

import "time"

// Site is everything observed in one run.
type Site struct {
	// URL is the entry page.
	URL string
	// Browser is Chromium's version number.
	Browser string
	// Language is the entry page's lang attribute.
	Language string
	// Folder is set when the checker served the files itself, and HeaderFile when it found a file of headers among them.
	Folder, HeaderFile bool
	// Local is set when the site is on this machine, WritesAllowed when its backend is disposable, and Strict when
	// every change counts as consequential.
	Local, WritesAllowed, Strict bool
	// SignsIn is set when the config makes the visitor a known one.
	SignsIn bool
	// Began is the moment from which dates in arguments are counted.
	Began    time.Time
	Canaries []string
	// Visits are the loads that showed a page, and OwnOperations what pages sent in them other than plain reads.
	Visits        []Move
	OwnOperations []Operation
	// Holdings are the ids that the pages' elements carry, as JSON objects.
	Holdings []string
	// Pages are in order of discovery; the first is the entry page.
	Pages []Page
	// Tools are all that were found, also those of other shards.
	Tools  []Tool
	Limits []Limit
}

// Page is one address that was loaded.
type Page struct {
	URL string
	// Path is URL without its origin.
	Path string
	// Scripts are the URLs of the scripts that it loaded.
	Scripts []string
	// HasTools is set when any route or frame of the document offered a tool, or tried to.
	HasTools bool
	// ToolsAllowed is whether the browser's permissions policy lets the page register tools.
	ToolsAllowed bool
	// SignIn and Payment are set when it has a password field, or a card field.
	SignIn, Payment bool
	Frames          []Frame
	// OriginTrials are those for which it has a token, in a header or a meta element.
	OriginTrials []OriginTrial `json:",omitempty"`
	// Errors are those that it leaves uncaught while it loads.
	Errors []PageError
	// ErrorWithoutAPI is an uncaught error that the page throws only in a browser without WebMCP.
	ErrorWithoutAPI *PageError
	// OtherShard is set when another shard reports on the page.
	OtherShard bool
	Place      Place
}

// OriginTrial is what an origin trial's token says. Its signature is not checked.
type OriginTrial struct {
	// Origin has its port, also the default one.
	Origin, Feature string
	// Expiry is in seconds since 1970.
	Expiry int64
	// IsSubdomain extends it to the origin's subdomains, and IsThirdParty to the pages that load a script from there.
	IsSubdomain, IsThirdParty bool
}

// Frame is an iframe element from another origin.
type Frame struct {
	// Src is the attribute as written, and Origin where it leads.
	Src, Origin string
	// AllowsTools is whether the browser lets the frame register tools.
	AllowsTools bool
	Trusted     bool
	Place       Place
}

// PageError is an uncaught exception.
type PageError struct {
	Message string
	Stack   []Position
	Place   Place
}

// Repeats reports whether two errors have the same words, or come from the same place.
func (e *PageError) Repeats(other PageError) bool {
	return e.Message == other.Message || len(e.Stack) > 0 && len(other.Stack) > 0 && e.Stack[0] == other.Stack[0]
}

// Position is a point in a script or document as the browser loaded it. Line and Column count from 1, in UTF-16 units.
type Position struct {
	URL          string
	Line, Column int
}

// Place is a span on one line of a file in the repository.
type Place struct {
	// File is relative to the repository's root, with forward slashes.
	File string
	// Path is the same file as the user would type it in the working directory.
	Path string
	// Line and Column count from 1, columns in UTF-16 units. EndColumn is exclusive.
	Line, Column, EndColumn int
	// Source is the line's text; of a very long line, the part from SourceColumn on.
	Source       string
	SourceColumn int
	// LineHash is the line's fingerprint for GitHub code scanning.
	LineHash string
}

// LimitKind names a reason for leaving something unchecked.
type LimitKind string

// The limits that a run can reach and go on.
const (
	PageLimit   LimitKind = "pages"
	OutputLimit LimitKind = "output"
	SchemaLimit LimitKind = "schema"
	MemoryLimit LimitKind = "memory"
	// PageUnloaded is a page that did not load in time, or at all.
	PageUnloaded LimitKind = "unloaded"
	// PageRefused is a page that answered with the status in Value.
	PageRefused LimitKind = "refused"
	// SignInForm is a page that asks for a password.
	SignInForm LimitKind = "sign-in"
	// OriginBlocked is an origin that --offline kept the pages from.
	OriginBlocked LimitKind = "blocked"
	// LinksLeft counts the links that may act, of which Subject is the first.
	LinksLeft LimitKind = "links"
)

// Limit records that something was left unchecked and why.
type Limit struct {
	Kind LimitKind
	// Subject is the tool or page concerned, if it is one.
	Subject string
	// Value is the limit, where it is a count (pages, characters, values).
	Value int
}
