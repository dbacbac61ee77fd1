package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/internal/wire"
	"github.com/org/webmcp-check/checks/record"
)

// Facts describes the top document.
type Facts struct {
	URL, Language string
	// Status is the page's own word on its registration, from data-webmcp.
	Status                            string
	Secure, HasAPI, HTML, SeeksLegacy bool
	SignIn, Payment                   bool
	Links                             []wire.Link
	Frames                            []record.Frame
	// Controls are its buttons, tabs and menus, where they were asked for.
	Controls []Button
	// Text is the start of what it shows.
	Text string
	// IDs are the values of attributes such as data-id.
	IDs []struct{ Name, Value string }
	// TrialTokens are the contents of its origin-trial meta elements.
	TrialTokens []string
	// Misplaced are the elements that have a toolname and are no forms.
	Misplaced []struct{ Name, Description, Tag string }
	// Polyfilled are the tools that its own document.modelContext lists, in a browser without WebMCP.
	Polyfilled map[string]record.Hints

	HTTPStatus   int
	Header       http.Header
	ToolsAllowed bool
	Scripts      []string
}

// Button is a control of the page that is no link.
type Button struct {
	Label string
	// Navigates is set for a tab or an entry of a menu, and Opens for what unfolds more.
	Navigates, Opens bool
}

// Facts describes the page as it is now.
func (t *Tab) Facts(ctx context.Context, withControls bool) (*Facts, error) {
	facts := &Facts{Header: http.Header{}}
	realms := t.allRealms()
	inFrames := make([]Facts, len(realms))
	err := each(realms, func(index int, r *realm) error {
		if r.frame == t.top {
			return t.ask(ctx, r, facts, "facts", withControls)
		}
		return t.ask(ctx, r, &inFrames[index], "facts")
	})
	if err != nil {
		return nil, err
	}
	facts.SeeksLegacy = facts.SeeksLegacy || slices.ContainsFunc(inFrames, func(frame Facts) bool { return frame.SeeksLegacy })
	if facts.ToolsAllowed, err = t.allowsTools(ctx); err != nil {
		return nil, err
	}
	t.locked(func() {
		facts.HTTPStatus, facts.Scripts = t.document.status, slices.Clone(t.document.scripts)
		for name, value := range t.document.headers {
			facts.Header.Add(name, value)
		}
	})
	return facts, nil
}

// allowsTools reports whether the permissions policy lets the top document register tools.
func (t *Tab) allowsTools(ctx context.Context) (bool, error) {
	var policy proto.PageGetPermissionsPolicyStateResult
	if err := t.send(ctx, t.main, proto.PageGetPermissionsPolicyState{FrameID: t.top}, &policy); err != nil {
		return false, err
	}
	for _, state := range policy.States {
		if state.Feature == "tools" {
			return state.Allowed, nil
		}
	}
	// Newer versions of the protocol do not list the feature. The page is open unless the browser is seen to refuse.
	var refused bool
	err := t.ask(ctx, t.realmOf(t.top), &refused, "refusesTools")
	return !refused, unlessGone(err)
}

// Body is a response from another origin that the page has read.
type Body struct{ URL, Body string }

// Foreign returns the texts that the documents have read from other origins.
func (t *Tab) Foreign(ctx context.Context) ([]Body, error) {
	realms := t.allRealms()
	bodies := make([][]Body, len(realms))
	err := each(realms, func(index int, r *realm) error { return t.ask(ctx, r, &bodies[index], "foreign") })
	return slices.Concat(bodies...), err
}

// Evaluate awaits an expression in the top document, and decodes its value into result.
func (t *Tab) Evaluate(ctx context.Context, expression string, result any) error {
	r := t.realmOf(t.top)
	if r == nil {
		return errGone
	}
	value, err := t.evaluate(ctx, r, proto.RuntimeEvaluate{Expression: expression, AwaitPromise: true, ReturnByValue: true})
	if err != nil {
		return err
	}
	return json.Unmarshal(value.Value, result)
}
