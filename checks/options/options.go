// Package options says what to check, and how. It is plain data.
package options

import (
	"encoding/json"
	"time"
)

// DefaultCanary marks third-party text when no other canary is named.
const DefaultCanary = "CANARIO-7f3a"

// Options describes one run. The zero value of every field but Site is a usable default.
type Options struct {
	// Site is a folder, an HTML file or an http(s) URL. A relative path starts at Dir.
	Site string
	// Dir is the working directory: where Start runs and where the repository is looked for. Empty means the process's.
	Dir string
	// Start is a shell command that serves the URL in Site.
	Start string
	// Database is the site's SQLite file, or its postgres:// URL with variables already expanded. A relative path
	// starts at Dir. Reset is a shell command that puts the site's backend back. Both need AllowWrites.
	Database, Reset string
	// Base is the path under which a folder is served.
	Base string
	// Pages are the paths to check. Naming any turns discovery off.
	Pages []string
	// Canaries mark third-party text. Empty means DefaultCanary.
	Canaries []string

	Strict      bool
	Pedantic    bool
	AllowWrites bool
	Offline     bool
	Screenshots bool

	Shard Shard
	// Only names the tools to report on. Empty means all, and the pages too.
	Only []string
	// Lang is the language of the report. Empty follows the page.
	Lang Lang
	// Browser is Chromium's path. Empty searches for one.
	Browser string
	// Timeout bounds the whole run. Zero means the default.
	Timeout time.Duration

	// ConfigFile and StorageStateFile are the paths that were read, if any. A served folder withholds them.
	ConfigFile       string
	StorageStateFile string
	StorageState     StorageState
	Setup            []SetupStep
	// Reads are operations that only read, as "POST /api/search", "POST /rpc reports.revenue" or "SOCKET /ws typing";
	// * matches any run of characters.
	Reads          []string
	TrustedOrigins []string
	// NoTools are the paths of pages that must switch WebMCP off; * matches any run of characters.
	NoTools []string
	Confirm Confirm
	Tools   map[string]Tool
	// Rules gives a rule another level: "error", "warning", "note" or "off".
	Rules  map[string]string
	Ignore []Ignore
	// Baseline is what the run is compared with, or nil.
	Baseline *Baseline

	// Secrets never appear in a report.
	Secrets []string
	Machine Machine
	// Progress, if set, is told how far the run is. Calls never overlap.
	Progress func(Progress)
}

// Lang is a language of reports.
type Lang string

// The languages of reports.
const (
	English    Lang = "en"
	Portuguese Lang = "pt"
)

// Shard is part Index, counted from 1, of Count. The zero value is the whole run.
type Shard struct{ Index, Count int }

// Confirm holds the CSS selectors of a question's panel and its buttons. Each is optional.
type Confirm struct{ Dialog, Accept, Decline string }

// Effect is the weight that the config gives to a tool's changes.
type Effect string

// The effects that the config can declare.
const (
	Consequential Effect = "consequential"
	Reversible    Effect = "reversible"
)

// Tool is what the config and exemplos.json say about one tool.
type Tool struct {
	// Input is a JSON object of arguments that work.
	Input json.RawMessage
	// After names the tools to call first, in order.
	After  []string
	Effect Effect
	// Skip is the reason for not calling the tool.
	Skip string
}

// Ignore hides the findings of a rule, on one tool or page or (with both empty) everywhere.
type Ignore struct {
	Rule, Tool, Page, Reason string
	// Line is the entry's line in ConfigFile.
	Line int
}

// SetupAction is something that a person does on a page.
type SetupAction string

// The actions of setup steps.
const (
	Click   SetupAction = "click"
	Fill    SetupAction = "fill"
	Press   SetupAction = "press"
	WaitFor SetupAction = "wait-for"
)

// SetupStep is one step that brings the entry page to its starting state.
type SetupStep struct {
	Action SetupAction
	// Target is a CSS selector or, for Press, a key such as "Enter" or "Control+k".
	Target string
	// Value is the text for Fill, with variables already expanded.
	Value string
}

// StorageState is a signed-in browser's state, in Playwright's format.
type StorageState struct {
	Cookies []Cookie        `json:"cookies"`
	Origins []OriginStorage `json:"origins"`
}

// Cookie is one cookie of a StorageState. Expires is in Unix seconds, or -1 for a session cookie.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	Domain   string  `json:"domain"`
	Path     string  `json:"path"`
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite"`
}

// OriginStorage is the localStorage and the IndexedDB of one origin.
type OriginStorage struct {
	Origin       string      `json:"origin"`
	LocalStorage []Item      `json:"localStorage"`
	IndexedDB    []IndexedDB `json:"indexedDB"`
}

// Item is one entry of a storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Machine describes surroundings that differ from a developer's own computer, such as the action's container.
type Machine struct {
	// Resolve maps host names to the addresses at which they are reached.
	Resolve map[string]string
	// Services maps host names in Database to addresses that belong to the job: its services, or its runner.
	Services map[string]string
	// StartUser, if set, is who runs Start and Reset.
	StartUser *User
	// StartEnv, if not nil, is the whole environment of Start and Reset.
	StartEnv []string
	// NeverRoot refuses a browser that only root can run.
	NeverRoot bool
}

// User is a Unix account.
type User struct{ UID, GID uint32 }

// Progress says how far a run is. Total grows as pages and tools are found.
type Progress struct {
	Pages       int
	Done, Total int
}
