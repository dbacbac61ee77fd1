package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// registration is a tool that the browser has accepted.
type registration struct {
	listedTool
	ref     record.Ref
	session proto.TargetSessionID
	// code is the start of its execute, once that has been asked for.
	code *string
}

// register notes a tool. The lock is held.
func (t *Tab) register(listed listedTool, session proto.TargetSessionID) {
	hints := listed.Annotations
	ref := record.Ref{Name: listed.Name, Hints: record.Hints{ReadOnly: hints.ReadOnly, Consequential: hints.Consequential, UntrustedContent: hints.UntrustedContent}}
	if listed.FrameID != t.top {
		ref.Frame, _, _ = strings.Cut(cmp.Or(t.frames[listed.FrameID], "about:blank"), "?")
	}
	t.tools = append(t.tools, &registration{listedTool: listed, ref: ref, session: session})
}

func (t *Tab) registered(ref record.Ref) (found *registration) {
	t.locked(func() {
		if index := slices.IndexFunc(t.tools, func(tool *registration) bool { return tool.ref == ref }); index >= 0 {
			found = t.tools[index]
		}
	})
	return found
}

// Offered returns the tools that the page offers now.
func (t *Tab) Offered() map[record.Ref]bool {
	refs := map[record.Ref]bool{}
	t.locked(func() {
		for _, tool := range t.tools {
			refs[tool.ref] = true
		}
	})
	return refs
}

type description struct {
	Name, Title, Description, Schema, Source, Stack string
	OutputSchema                                    string
	Members, Annotations                            []record.Member
	ExposedTo                                       []string
	Legacy                                          bool
	Refusal                                         *record.Refusal
	Form                                            *record.Form
}

// Catalog describes the tools that the page offers, less those in skip, and those that the browser refused.
// Only those that isNew accepts get the position of their execute.
func (t *Tab) Catalog(ctx context.Context, skip map[record.Ref]bool, isNew func(*record.Tool) bool) ([]record.Tool, error) {
	var tools []*registration
	t.locked(func() {
		tools = slices.DeleteFunc(slices.Clone(t.tools), func(tool *registration) bool { return skip[tool.ref] })
	})
	realms := t.allRealms()
	found := make([][]record.Tool, len(realms))
	err := each(realms, func(index int, r *realm) (err error) {
		own := slices.DeleteFunc(slices.Clone(tools), func(tool *registration) bool { return tool.FrameID != r.frame })
		found[index], err = t.describe(ctx, r, own)
		var unplaced []*record.Tool
		for position := range found[index] {
			if d := &found[index][position]; d.Code != "" && d.Refusal == nil && isNew(d) {
				unplaced = append(unplaced, d)
			}
		}
		t.placeFunctions(ctx, r, unplaced)
		return err
	})
	all := slices.Concat(found...)
	slices.SortStableFunc(all, func(a, b record.Tool) int { return strings.Compare(a.Name, b.Name) })
	return all, err
}

func (t *Tab) describe(ctx context.Context, r *realm, tools []*registration) ([]record.Tool, error) {
	type named struct {
		Name string `json:"name"`
		Form bool   `json:"form"`
	}
	names := make([]named, len(tools))
	for index, tool := range tools {
		names[index] = named{tool.Name, tool.Node != 0}
	}
	var described []description
	if err := t.ask(ctx, r, &described, "describe", names); err != nil {
		return nil, err
	}
	definitions := make([]record.Tool, len(described))
	for index, d := range described {
		tool := record.Tool{
			Name: d.Name, Title: d.Title, Description: d.Description, Members: d.Members, Annotations: d.Annotations,
			Form: d.Form, Refusal: d.Refusal, Legacy: d.Legacy, Origin: r.origin, Stack: parseStack(d.Stack),
		}
		if json.Valid([]byte(d.Schema)) {
			tool.Schema = json.RawMessage(d.Schema)
		}
		if json.Valid([]byte(d.OutputSchema)) {
			tool.OutputSchema = json.RawMessage(d.OutputSchema)
		}
		for _, origin := range d.ExposedTo {
			tool.ExposedTo = append(tool.ExposedTo, record.Audience{Origin: origin})
		}
		ref := record.Ref{Name: d.Name}
		if index < len(tools) {
			ref, tool.Hints = tools[index].ref, tools[index].ref.Hints
			if tool.Form != nil {
				tool.Form.Issues = append(tool.Form.Issues, t.formIssues(ctx, r, tool.Name)...)
			}
		}
		tool.Ref, tool.Code = ref, d.Source
		definitions[index] = tool
	}
	return definitions, nil
}

// stackLimit is how many frames of a stack are kept.
const stackLimit = 20

var stackFrame = regexp.MustCompile(`(?m)(?:at |\()(?:async )?((?:https?|webpack[\w-]*)://\S+):(\d+):(\d+)\)?$`)

// parseStack reads the frames of an Error's stack. Those of the page scripts have no address, and so fall out.
func parseStack(stack string) []record.Position {
	var positions []record.Position
	for _, frame := range stackFrame.FindAllStringSubmatch(stack, stackLimit) {
		line, _ := strconv.Atoi(frame[2])
		column, _ := strconv.Atoi(frame[3])
		positions = append(positions, record.Position{URL: frame[1], Line: line, Column: column})
	}
	return positions
}

type formIssue struct {
	Kind string                 `json:"errorType"`
	Node proto.DOMBackendNodeID `json:"violatingNodeId"`
}

type issueAdded struct {
	Issue struct {
		Details struct {
			Generic formIssue `json:"genericIssueDetails"`
		} `json:"details"`
	} `json:"issue"`
}

func (t *Tab) noteIssue(event *issueAdded) {
	issue := event.Issue.Details.Generic
	if strings.HasPrefix(issue.Kind, "FormModelContext") && !slices.Contains(t.document.issues, issue) {
		t.document.issues = append(t.document.issues, issue)
	}
}

// formIssues returns Chromium's complaints about the named form. It keeps them until the Audits domain is enabled.
func (t *Tab) formIssues(ctx context.Context, r *realm, name string) (own []record.FormIssue) {
	if t.send(ctx, r.session, proto.AuditsEnable{}, nil) != nil {
		return nil
	}
	t.browser.post(r.session, proto.AuditsDisable{})
	var issues []formIssue
	t.locked(func() { issues = slices.Clone(t.document.issues) })
	for _, issue := range issues {
		var node struct{ Object remoteObject }
		var field *string
		if t.send(ctx, r.session, proto.DOMResolveNode{BackendNodeID: issue.Node, ExecutionContextID: r.id}, &node) == nil &&
			t.ask(ctx, r, &field, "fieldOf", name, argument{ObjectID: node.Object.ObjectID}) == nil && field != nil {
			own = append(own, record.FormIssue{Kind: issue.Kind, Field: *field})
		}
	}
	return own
}
