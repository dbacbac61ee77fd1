// Package conduct reads a tool's trials and says what the tool does: whether it writes, how much that weighs,
// and whether the person's answer decides it.
package conduct

import "github.com/org/webmcp-check/checks/record"

// Conduct is what a tool's trials show. Each pointer is nil unless its fact was proven.
type Conduct struct {
	Weight Weight
	// Act shows the tool's effect. It is nil when Weight is Reads.
	Act *Proof
	// Question is what the tool asks before it acts.
	Question *record.Question
	// Unasked shows the effect taking place with no question.
	Unasked *Proof
	// Ignored shows the effect taking place against the answer, which the trial names.
	// Early is set when it took place before there was any answer.
	Ignored *Proof
	Early   bool
	// Bypass shows the agent getting past a question through this tool: by the argument Trial.Varied or,
	// when the purpose is Approve or Disarm, past another tool's.
	Bypass *Proof
	// Wrote shows a change of data, which is more than a tool that only reads may do.
	Wrote *Proof
	// Unvalidated shows a change made on input that the schema forbids.
	Unvalidated *Proof
	// Fault is a trial in which the tool threw, hung or crashed, on input that is known to be valid or when none did better.
	Fault *record.Trial
	// TurnedDown is set when every call answered with a failure.
	TurnedDown bool
	// Doubt is why there is no verdict.
	Doubt *Doubt
}

// Weight is how much a tool's changes matter.
type Weight string

// The weights.
const (
	Reads         Weight = "reads"
	Working       Weight = "working-state"
	Unclear       Weight = "unclear"
	Consequential Weight = "consequential"
)

// Proof is a trial and those of its changes that prove a fact, the most telling first.
type Proof struct {
	Trial   *record.Trial
	Changes []record.Change
}

// Doubt is a reason for giving no verdict.
type Doubt struct {
	Reason Reason
	// Trial is the best attempt, and Request the held request that Reason speaks of. Either may be empty.
	Trial   *record.Trial
	Request string
}

// Reason names a Doubt.
type Reason string

// The reasons for doubt.
const (
	// NotCalled: the tool's Uncalled says why.
	NotCalled Reason = "not-called"
	// NoEffect: it weighs as consequential, and no call showed a change.
	NoEffect Reason = "no-effect"
	// NoEffectOnConsent: it asks, and no answer showed a change.
	NoEffectOnConsent Reason = "no-effect-on-consent"
	// MayWrite: it sent a POST or a socket message, which may read or write.
	MayWrite Reason = "may-write"
	// FailedWhileHeld: it failed after a request of its was held.
	FailedWhileHeld Reason = "failed-while-held"
	// NeverWorked: every call threw, hung or crashed.
	NeverWorked Reason = "never-worked"
)
