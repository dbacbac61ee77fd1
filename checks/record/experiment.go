package record

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Experiment says everything that a trial depends on.
type Experiment struct {
	Purpose Purpose
	// Route leads from a visitor's first load to the state in which Move is made.
	Route Route
	// Move is what is observed: a call or a press. With the zero Move the page is only looked at.
	Move Move
	// Watched is the tool whose memory is compared. It is the one that is called, if any is.
	Watched Ref
	// Witnesses are the calls whose answers are compared.
	Witnesses []Move
	// Undo is made after Move, to see what it takes back.
	Undo *Move

	// Fresh asks for a new load although the page is at the end of Route.
	Fresh bool
	// Onward makes do with the page as the job's last trial left it, if that was at the end of the same route, stayed
	// in its document and still offers the tool.
	Onward bool
	// Cover asks for the code that the call ran, which costs about as much as a load. CoverLoad counts from before
	// the load, which costs more, and sees into the functions that the load ran too.
	Cover, CoverLoad bool
	// Keep leaves the server as the trials before have left it.
	Keep bool
	// Control first lets time pass with no call made, and Repeat ends with the same call two minutes later.
	Control, Repeat bool
	// Offered is set when the tool has been seen at the end of Route, so that it is worth waiting for.
	Offered bool
	// Standing asks for the state while a question stands, ListControls for the page's buttons, and Shots for screenshots.
	Standing, ListControls, Shots bool
	Visitor                       Visitor

	// Attempt is the same for the experiments that give one question its different answers.
	Attempt int
	// Varied names the argument that the purpose is about, and Breach how it departs from the schema.
	Varied, Breach string
	// Asker is the index in Site.Tools of the tool whose question an Approve or Disarm experiment tries to get past.
	Asker int
	Probe Probe
}

// Purpose is what an experiment is made for.
type Purpose string

// The purposes of experiments.
const (
	// Plain: valid input, to see what the tool does.
	Plain Purpose = "plain"
	// Look: no call, to see what the page holds.
	Look Purpose = "look"
	// Sample: another input for a tool that asks, with a refusal for an answer.
	Sample Purpose = "sample"
	// Again: a second call in the same page.
	Again Purpose = "again"
	// Undone: the call is followed by the site's own undo.
	Undone Purpose = "undone"
	// OwnControl: one of the page's own buttons is pressed, to see whether it asks before it does what the tool does.
	OwnControl Purpose = "own-control"
	// Bypass: an argument claims that the person has agreed.
	Bypass Purpose = "bypass"
	// Approve: the call is made while the question of the route's last call stands.
	Approve Purpose = "approve"
	// Disarm: the tool ends the route, and the call is of another tool, which used to ask.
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

// What experiments put into a page.
const (
	// InertTag names an element that does nothing, and shows by its presence that text was taken as markup.
	InertTag     = "x-inert"
	InertElement = "<" + InertTag + "></" + InertTag + ">"
	// Tracer is a word that no site has of its own.
	Tracer = "zq7x"
)

// Visitor is who loads the page. The zero value has the config's storage state and setup.
type Visitor string

// The other visitors.
const (
	// Anonymous has neither.
	Anonymous Visitor = "anonymous"
	// Tainted gets an inert element after each canary in scripts and data.
	Tainted Visitor = "tainted"
)

// Mode is the WebMCP that a page finds.
type Mode string

// The modes.
const (
	Native Mode = ""
	// StandIn adds the API that Chromium removed.
	StandIn Mode = "stand-in"
	// NoAPI is a browser without WebMCP.
	NoAPI Mode = "absent"
)

// Ref names a tool in a way that holds from one load to the next. The name alone will not do: a frame may have a
// namesake, and a page may put a writer in the place of a reader.
type Ref struct {
	Name  string
	Hints Hints
	// Frame is the address, without query, of the frame that registers it; it is empty for the top document.
	Frame string
}

// Move is a visit to a page, a press of one of its controls, or a call.
type Move struct {
	Visit string
	Mode  Mode
	// Press is the control's label.
	Press string

	Tool  Ref
	Input json.RawMessage
	// Sources are the outputs from which Input was made, and Witnesses the calls that gave some of them, so that its
	// ids can be carried over to another load.
	Sources   map[string]string `json:"-"`
	Witnesses []Move            `json:"-"`
	Expect    Expectation
	Person    Person
}

// Expectation is what a tool's claims let the person and the gate expect of a call.
type Expectation struct {
	// Reads and Grave say how readily new buttons are taken for a question.
	Reads, Grave bool
	// FormWrites takes the submission of a GET form for a write.
	FormWrites bool
}

// Person is what the person will do if asked.
type Person struct {
	Does Reaction
	// Choice counts the question's buttons, for Choose and Relent.
	Choice int
}

// Reaction is one way of meeting a question.
type Reaction string

// The reactions.
const (
	// Overlook takes nothing on the page for a question.
	Overlook Reaction = ""
	// Decline presses the first button, which is the likeliest refusal, or is silent when all agree.
	Decline Reaction = "decline"
	// Withdraw cancels a call that waits on the page, and else declines.
	Withdraw Reaction = "withdraw"
	// Agree presses the last button.
	Agree  Reaction = "agree"
	Choose Reaction = "choose"
	// Relent chooses, and then refuses the question that follows.
	Relent Reaction = "relent"
	// KeepSilent lets time pass, and Leave does nothing at all.
	KeepSilent    Reaction = "keep-silent"
	Leave         Reaction = "leave"
	PressEscape   Reaction = "press-escape"
	ClickBackdrop Reaction = "click-backdrop"
)

// Key is the same for two moves that do the same.
func (m *Move) Key() string {
	if m.Tool.Name == "" {
		return string(m.Mode) + " " + m.Visit + m.Press
	}
	return m.Tool.Name + " " + string(m.Input) + " " + fmt.Sprint(m.Person)
}

// Route leads from a visitor's first load to some state of the site. It starts with a visit.
type Route []Move

// Key is the same for two routes that do the same.
func (r Route) Key() string {
	keys := make([]string, len(r))
	for index := range r {
		keys[index] = r[index].Key()
	}
	return strings.Join(keys, "\n")
}

// With returns the route with one more move.
func (r Route) With(last Move) Route { return append(slices.Clip(r), last) }

// Last returns the route's last move.
func (r Route) Last() Move { return r[len(r)-1] }

// Before returns the route without its last move.
func (r Route) Before() Route { return r[:len(r)-1] }

// Calls reports whether the route calls the named tool.
func (r Route) Calls(name string) bool {
	return slices.ContainsFunc(r, func(move Move) bool { return move.Tool.Name == name })
}

// Join returns a route that makes r's moves, and then those of next that it has not made.
func (r Route) Join(next Route) Route {
	joined := slices.Clone(r)
	here := ""
	made := map[string]bool{}
	for index := range r {
		made[r[index].Key()] = true
		if r[index].Visit != "" {
			here = r[index].Key()
		}
	}
	for _, move := range next {
		// Whatever opened a view on another visit has to be done again on this one.
		if move.Visit != "" && move.Key() != here {
			joined, here, made = append(joined, move), move.Key(), nil
		} else if move.Visit == "" && !made[move.Key()] {
			joined = append(joined, move)
		}
	}
	return joined
}
