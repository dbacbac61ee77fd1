package record

import "slices"

// Exchange is a request or a socket message that a page sent or tried to send, and what became of it.
type Exchange struct {
	// Method is SocketMethod for a socket message.
	Method, URL string
	Operations  []Operation
	Fate        Fate
	// Status is that of the server's answer: 0 while there is none, and Unreachable if the request failed.
	Status int

	// Data is set when a script asked for it or a form was submitted, and not for a picture, a script or the like.
	Data bool
	// Navigation is set when it asks for a document, and Beacon when no script can read its answer.
	Navigation, Beacon bool
	// Stranger is set when it goes to another site that is not trusted, and CarriesInput when it also holds the
	// call's input.
	Stranger, CarriesInput bool
	// Awaited is set when the page read its answer before the call answered.
	Awaited bool
	// ByTimer is set when a timer sent it that was running before the call.
	ByTimer bool
	// Early is set when it was sent before the person answered the question.
	Early bool
}

// OnlyReads reports whether all of its operations surely read.
func (e *Exchange) OnlyReads() bool {
	return !slices.ContainsFunc(e.Operations, func(operation Operation) bool { return operation.Nature != Reading })
}

// MayHaveWritten reports whether a server got something that may have changed it.
func (e Exchange) MayHaveWritten() bool { return e.Fate == Passed && !e.OnlyReads() }

// Unreachable is the Status of a request that was blocked or got no answer.
const Unreachable = -1

// Fate is what becomes of an Exchange.
type Fate string

// The fates. Only what has passed leaves the browser.
const (
	Passed Fate = "passed"
	// Held is answered with a made-up success, and Replayed with the recorded answer to the very same request.
	Held     Fate = "held"
	Replayed Fate = "replayed"
	Blocked  Fate = "blocked"
	// Denied is answered with a made-up refusal.
	Denied Fate = "denied"
)
