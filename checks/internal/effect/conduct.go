// Package effect reads the record of a run and says what each tool does: what changed, why a change is no doing of
// the tool's, how much the rest weighs, and whether the person's answer decides it.
//
// It is pure. Structure decides and words only raise: a change is set aside only for one of the reasons in excuse.go.
package effect

import "github.com/org/webmcp-check/checks/record"

// Conduct is what a tool's trials show. Each pointer is nil unless its fact was proven.
type Conduct struct {
	Weight Weight
	// Ground says what settled the weight, where that was a trial of its own.
	Ground Ground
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
	// Written are the operations of its calls that count as writes, with repeats.
	Written []*record.Operation
	// Unvalidated shows a change made on input that the schema forbids.
	Unvalidated *Proof
	// Concealed shows a reply that stayed the same when the server refused a write.
	Concealed *Concealment
	// Fault is a trial in which the tool threw, hung or crashed, on input that is known to be valid or when none did better.
	Fault *record.Trial
	// Stirred is set when any call changed anything, if only what is shown.
	Stirred bool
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

// Ground is a trial's reason for a weight.
type Ground string

// The grounds.
const (
	// Undoable: the site's own undo restored what was lost.
	Undoable Ground = "undo"
	// PageAsks: the page's own control for the same change asks the person first.
	PageAsks Ground = "page-asks"
)

// Doubt is a reason for giving no verdict.
type Doubt struct {
	Reason Reason
	// Trial is the best attempt, if there was one.
	Trial *record.Trial
	// Operations are those that MayWrite, Stray and ServerFailed speak of.
	Operations []record.Operation
	// Unrun is the code that Guarded speaks of.
	Unrun *Unrun
}

// Reason names a Doubt, and also why one call did not run its course.
type Reason string

// The reasons for doubt.
const (
	// NotCalled: the tool's Uncalled says why.
	NotCalled Reason = "not-called"
	// NoEffect: it says that it writes, and no call showed a change.
	NoEffect Reason = "no-effect"
	// NoEffectOnConsent: it asks, and no answer showed a change.
	NoEffectOnConsent Reason = "no-effect-on-consent"
	// MayWrite: a request of its was held, which may read or write.
	MayWrite Reason = "may-write"
	// Stray: beside its question it sent a request that counts as a write, and that is not the act.
	Stray Reason = "stray"
	// Broke: the call threw, hung or crashed.
	Broke Reason = "broke"
	// TurnedDown: the reply is marked as an error.
	TurnedDown Reason = "turned-down"
	// ServerFailed: a request that the call needed got an error, or no answer.
	ServerFailed Reason = "server-failed"
	// Guarded: the call ended at a guard or in a catch, ahead of code that no call ran.
	Guarded Reason = "guarded"
)
