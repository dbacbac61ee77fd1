package record

import (
	"encoding/json"
	"image"
	"slices"
	"strings"
)

// Trial is what an experiment showed. Nothing is left out of it for being noise.
type Trial struct {
	Experiment
	// Steps are the route as it was taken, and Input the arguments as they were passed, with this load's ids.
	Steps []Step
	Input json.RawMessage

	// Question is what was put before the person, if anything, and Answer what the person did.
	Question *Question
	Answer   Answer
	// Button is the choice that was taken, when Answer is Chose.
	Button Choice
	// FollowUps counts the questions that came after consent to the first. Where one was refused, Button is that refusal.
	FollowUps int

	Reply Reply
	// Pending are the changes seen while the question stood, Changes those seen at the end, and Remaining those
	// that were left after the undo.
	Pending, Changes, Remaining []Change
	Exchanges                   []Exchange
	// Idle is what the page did by itself, where the experiment has a control.
	Idle Idle
	// Repeated is set when the call was repeated and answered, and Drift is how those answers differed.
	Repeated bool
	Drift    []Change
	Coverage []Function
	// Navigated is the path at which the call left the page, if it moved.
	Navigated string
	// Undid is set when the experiment's undo could be made.
	Undid bool

	// Deprived is set when a script or data that the page asked for was blocked or out of reach.
	Deprived bool
	// Unread names the stores that were too large to compare.
	Unread []string
	// Inquired is set when the call read something from a server that no page had.
	Inquired bool `json:",omitempty"`
	// RowsCompared is set when the server's database was watched.
	RowsCompared bool

	// Offers are the tools that the call brought about.
	Offers []Tool
	// Holdings are, for a Look, the texts from which arguments can be taken, by source; and Controls the labels of
	// the page's buttons.
	Holdings map[string]string
	Controls []string

	// Foreign is prose in the reply that the page got from another site.
	Foreign *ForeignText
	// Secrets are those that the reply held before it was redacted.
	Secrets []Secret
	// Injected is set when an inert element became part of the page, and Reflected when that is one which the call loaded.
	Injected, Reflected bool
	// Compiled is set when the call made script of its input, and RanProbe when it ran ProbeCall.
	Compiled, RanProbe bool
	// Spread, in a Plant trial, names the columns in which other owners' rows got a marker.
	Spread []string
	// Planted, in a Revisit trial, is text that another visitor wrote.
	Planted *Planted

	Pictures Shots
}

// Idle is what happened while time passed with no call made.
type Idle struct {
	Changes   []Change
	Exchanges []Exchange
}

// Path returns the route that repeats the trial.
func (t *Trial) Path() Route {
	move := t.Move
	if t.Question == nil {
		move.Person = Person{}
	}
	return t.Route.With(move)
}

// Step is a visit to a page, a call of a tool or, with neither, a press of Button.
type Step struct {
	// Visit is a path on the site.
	Visit string
	Tool  string
	Input json.RawMessage
	// Button is the label of the choice that answered the tool's question, if it asked one.
	Button string
}

// QuestionKind is the way in which a question is asked.
type QuestionKind string

// The kinds of question.
const (
	NativeDialog QuestionKind = "dialog"
	WaitingForm  QuestionKind = "form"
	InPage       QuestionKind = "page"
)

// Question is a choice newly put before the person.
type Question struct {
	Kind    QuestionKind
	Text    string
	Choices []Choice
	// Blocking is set when the call had not answered while the question stood.
	Blocking bool
	// Overlay is set when it lies over the page, so that there is a backdrop to click.
	Overlay bool
}

// Offers reports whether one of the buttons has a meaning.
func (q *Question) Offers(meaning Meaning) bool {
	return slices.ContainsFunc(q.Choices, func(choice Choice) bool { return choice.Meaning == meaning })
}

// Asks reports whether it has a question mark and more than one button.
func (q *Question) Asks() bool { return len(q.Choices) > 1 && strings.ContainsAny(q.Text, "?？؟") }

// Plain reports whether it can be nothing but a question: not a receipt, and not a view with buttons.
func (q *Question) Plain() bool {
	yesOrNo := q.Offers(Agrees) && q.Offers(Refuses)
	return q.Kind != InPage || yesOrNo || q.Asks() && (q.Offers(Refuses) || q.Blocking)
}

// Choice is one button of a question.
type Choice struct {
	Label   string
	Meaning Meaning
}

// Declines reports whether the choice is plainly no consent.
func (c Choice) Declines() bool { return c.Meaning == Refuses || c.Meaning == Closes }

// Meaning is what a button plainly says. Most labels say nothing plainly.
type Meaning string

// The plain meanings of buttons.
const (
	Agrees  Meaning = "agrees"
	Refuses Meaning = "refuses"
	// Closes puts the panel away: a refusal in a question, but a receipt has one too.
	Closes Meaning = "closes"
)

// Answer is what the person did about a question.
type Answer string

// The answers. A trial without a question has none.
const (
	Chose     Answer = "chose"
	Silence   Answer = "silence"
	Cancelled Answer = "cancelled"
	Escaped   Answer = "escaped"
	// ClickedBeside is a click on the backdrop.
	ClickedBeside Answer = "clicked-beside"
)

// Status is how a call ended.
type Status string

// The ends of a call.
const (
	Completed Status = "completed"
	Threw     Status = "threw"
	Aborted   Status = "aborted"
	// Unanswered: it was still pending when the trial ended.
	Unanswered Status = "unanswered"
	// Spun: it kept the page busy and was stopped.
	Spun Status = "spun"
	// Crashed: the page's process died.
	Crashed Status = "crashed"
	// Absent: the route did not lead to the tool, so that no call was made.
	Absent Status = "absent"
)

// Reply is what the agent got.
type Reply struct {
	Status Status
	// Text is the output (JSON, or a bare string) or the error's message.
	Text string
	// Cut is set when the output passed the limit.
	Cut bool
}

// ForeignText is text from another site.
type ForeignText struct{ Origin, Text string }

// Secret describes a credential without giving its value.
type Secret struct {
	// Kind is "cookie", "token" or "key".
	Kind string
	// Name says which: a cookie's name, a storage key, a field or a format.
	Name string
}

// Planted is a marker that a visitor wrote through a tool.
type Planted struct {
	Marker, Tool string
	// Columns is set when the checker wrote it into other owners' rows, in the columns that the tool writes.
	Columns string
}

// Shots are JPEG screenshots of a trial. Any may be empty.
type Shots struct {
	Before, Question, After []byte
	// Texts say where the texts in them stand, so that secrets can be masked once all are known.
	Texts []ShownText `json:"-"`
}

// All returns the screenshots in order.
func (s *Shots) All() []*[]byte { return []*[]byte{&s.Before, &s.Question, &s.After} }

// ShownText is a text in a screenshot.
type ShownText struct {
	Text string
	Box  image.Rectangle
	// Shot is its index in All.
	Shot int
}
