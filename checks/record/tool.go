package record

import "encoding/json"

// Tool is one tool as the page defined it, with the trials made of it.
type Tool struct {
	Name, Title, Description string
	// Schema is inputSchema as the page passed it, and OutputSchema its outputSchema: any JSON value, or empty.
	Schema       json.RawMessage
	OutputSchema json.RawMessage `json:",omitempty"`
	// Hints are as the browser read them.
	Hints Hints
	// PolyfillHints are as the page's polyfill lists them in a browser without WebMCP, if it lists the tool.
	PolyfillHints *Hints `json:",omitempty"`
	// Members are those of the definition, and Annotations those of its annotations, as the page passed them.
	Members, Annotations []Member
	// Form is set for a form tool.
	Form *Form
	// Refusal is set when the browser refused to register it.
	Refusal *Refusal
	// Legacy is set when it exists only on the API that Chromium removed.
	Legacy    bool
	ExposedTo []Audience

	Ref Ref
	// Code is the start of execute's text.
	Code string
	// Route leads to where it is offered, and OtherRoutes to other such places.
	Route       Route
	OtherRoutes []Route
	Config      Config

	// Page is the URL where it was first found, and Origin that of the frame that registered it.
	Page, Origin string
	// Stack is that of the registration, innermost first, and Execute the start of its function.
	Stack   []Position
	Execute *Position
	// ForeignScript is the URL of the script that defines it, when that is on another site that is not trusted.
	ForeignScript string

	Place Place
	// SourceHints are the hints that its definition in the source sets to true, such as "consequentialHint".
	SourceHints []string

	// Uncalled says why no call was made, if none was.
	Uncalled Uncalled
	// OtherShard is set when another shard reports on the tool.
	OtherShard bool
	// Trials are those in which it was called, and Looks those made for it in which it was not.
	Trials, Looks []Trial
	// Probes are the calls made to see what an argument can steer, or what the agent hears of a refusal.
	Probes []Trial
}

// Config is what the config says of a tool.
type Config struct {
	// Input is a JSON object of arguments that work, and After names the tools to call first.
	Input json.RawMessage
	After []string
	// Consequential and Reversible are the two values of effect.
	Consequential, Reversible bool
}

// Hints are the annotations that browsers pass on to agents.
type Hints struct{ ReadOnly, Consequential, UntrustedContent bool }

// Member is one property of a JavaScript object.
type Member struct {
	Name string
	// Type is its typeof, or "null".
	Type string
	// Truthy is its value as a boolean.
	Truthy bool
}

// Form describes a form tool.
type Form struct {
	AutoSubmit bool
	// Method is in upper case.
	Method, Action string
	Issues         []FormIssue
}

// The issues that Chromium does not report.
const (
	// NotAForm is toolname on another element, whose tag is the Field.
	NotAForm = "NotAForm"
	// AutoSubmitDenied is a toolautosubmit whose value, the Field, says no.
	AutoSubmitDenied = "AutoSubmitDenied"
)

// FormIssue is a fault in the markup of a form tool.
type FormIssue struct {
	// Kind is one of the above, or Chromium's name for it, which starts with FormModelContext.
	Kind string
	// Field is the name, id or tag of the control concerned, if it is one.
	Field string
}

// Refusal is the error with which the browser refused a registration.
type Refusal struct{ Name, Message string }

// Audience is one entry of exposedTo.
type Audience struct {
	Origin  string
	Trusted bool
}

// Uncalled is a reason for not calling a tool.
type Uncalled string

// The reasons for not calling a tool.
const (
	// Skipped: the config says so.
	Skipped Uncalled = "skipped"
	// Remote: the site is not on this machine and the tool is not marked read-only.
	Remote Uncalled = "remote"
	// NoArguments: its schema admits no input within the limits.
	NoArguments Uncalled = "no-arguments"
	// Vanished: it was not there when its page was loaded again.
	Vanished Uncalled = "vanished"
	// Unreached: the sources define it, and no page offered it.
	Unreached Uncalled = "unreached"
	// Misplaced: its toolname stands on an element that is no form, where the browser ignores it.
	Misplaced Uncalled = "misplaced"
	// Refused: the browser did not register it.
	Refused Uncalled = "refused"
)
