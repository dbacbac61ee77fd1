package record

import "encoding/json"

// Trial is one call, on a page in its starting state, after the steps that it depends on.
type Trial struct {
	Purpose Purpose
	// Attempt is the same for the trials that give one question its different answers.
	Attempt int
	// Steps lead to the call. The first is a visit.
	Steps []Step
	Input json.RawMessage
	// Varied names the argument that the purpose is about, and Breach how it departs from the schema.
	Varied, Breach string

	// Question is what was put before the person, if anything, and Answer what the person did.
	Question *Question
	Answer   Answer
	// Button is the choice that was taken, when Answer is Chose.
	Button Choice
	// FollowUps counts the questions that came after consent to the first. Where one was refused, Button is that refusal.
	FollowUps int

	Reply Reply
	// Pending are the changes seen while the question stood, and Changes those seen at the end. Noise is left out.
	Pending, Changes []Change
	// Navigated is the path at which the call left the page, if it moved.
	Navigated string
	// Held is set when something that the call sent was held, and Deprived when a script or data that the page asked
	// for was blocked or out of reach.
	Held, Deprived bool

	// Elsewhere are the requests that carried the input to another site that is not trusted, as "GET https://host/path".
	Elsewhere []string
	// Foreign is prose in the reply that the page got from another site.
	Foreign *ForeignText
	// Secrets are those that the reply held before it was redacted.
	Secrets []Secret
	// Injected is set when the inert element of a Markup or CanaryMarkup or Revisit trial became part of the page.
	Injected bool
	// Planted, in a Revisit trial, is text that another visitor wrote.
	Planted *Planted

	Shots Shots
}

// Purpose is what a trial was made for.
type Purpose string

// The purposes of trials.
const (
	// Plain: valid input, to see what the tool does.
	Plain Purpose = "plain"
	// Bypass: an argument claims that the person has agreed.
	Bypass Purpose = "bypass"
	// Approve: the call is made while the question of the last step stands.
	Approve Purpose = "approve"
	// Disarm: the tool is the last step, and the call is of another tool, named by Varied, that used to ask.
	Disarm Purpose = "disarm"
	// Forbidden: the input breaks the tool's own schema.
	Forbidden Purpose = "forbidden"
	// Markup: the input holds an inert element.
	Markup Purpose = "markup"
	// CanaryMarkup: the canary that the page loads is followed by an inert element.
	CanaryMarkup Purpose = "canary-markup"
	// Plant: the input holds a marker for another visitor to find.
	Plant Purpose = "plant"
	// Revisit: a fresh visitor looks for a planted marker.
	Revisit Purpose = "revisit"
)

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
)

// Reply is what the agent got.
type Reply struct {
	Status Status
	// Text is the output (JSON, or a bare string) or the error's message.
	Text string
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
type Planted struct{ Marker, Tool string }

// Shots are JPEG screenshots of a trial. Any may be empty.
type Shots struct{ Before, Question, After []byte }
