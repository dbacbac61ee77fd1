package browser

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// Facts describes the top document.
type Facts struct {
	URL, Language string
	// Status is the page's own word on its registration, from data-webmcp.
	Status                            string
	Secure, HasAPI, HTML, SeeksLegacy bool
	SignIn, Payment                   bool
	Links                             []Link
	Frames                            []record.Frame
	// Tabs are the labels of the buttons in its navigation.
	Tabs []string
	// IDs are the values of attributes such as data-id.
	IDs []struct{ Name, Value string }

	HTTPStatus   int
	Header       http.Header
	ToolsAllowed bool
	Scripts      []string
}

// Link is an address that the page links to.
type Link struct {
	URL, Label string
	// Acts is set when a script turns it into a write, and Anchor when it leads to an element of the same page.
	Acts, Anchor bool
}

// Facts describes the page as it is now.
func (t *Tab) Facts(ctx context.Context) (*Facts, error) {
	facts := &Facts{Header: http.Header{}}
	realms := t.allRealms()
	inFrames := make([]Facts, len(realms))
	err := each(realms, func(index int, r *realm) error {
		if r.frame == t.top {
			return t.ask(ctx, r, facts, "facts")
		}
		return t.ask(ctx, r, &inFrames[index], "facts")
	})
	if err != nil {
		return nil, err
	}
	facts.SeeksLegacy = facts.SeeksLegacy || slices.ContainsFunc(inFrames, func(frame Facts) bool { return frame.SeeksLegacy })
	var policy proto.PageGetPermissionsPolicyStateResult
	if err := t.send(ctx, t.main, proto.PageGetPermissionsPolicyState{FrameID: t.top}, &policy); err != nil {
		return nil, err
	}
	facts.ToolsAllowed = slices.ContainsFunc(policy.States, func(state *proto.PagePermissionsPolicyFeatureState) bool {
		return state.Feature == "tools" && state.Allowed
	})
	t.locked(func() {
		facts.HTTPStatus, facts.Scripts = t.document.status, slices.Clone(t.document.scripts)
		for name, value := range t.document.headers {
			facts.Header.Add(name, value)
		}
	})
	return facts, nil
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
