package browser

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// MemoryLimit is how many values of one variable are read.
const MemoryLimit = 20_000

// memoryDepth is how many calls deep the walk from execute goes.
const memoryDepth = 7

const handleGroup = "memory"

// followed is the functions and instances through which a tool reaches its data; see page/memory.js.
type followed struct {
	tools []string
	realm *realm
	// subjects are those that each snapshot opens again, but for the first, while they are fresh.
	subjects []proto.RuntimeRemoteObjectID
	fresh    bool
}

type properties struct {
	Result, InternalProperties, PrivateProperties []struct {
		Name  string       `json:"name"`
		Value remoteObject `json:"value"`
	}
}

func (t *Tab) propertiesOf(ctx context.Context, r *realm, object proto.RuntimeRemoteObjectID) (*properties, error) {
	var found properties
	err := t.send(ctx, r.session, proto.RuntimeGetProperties{ObjectID: object, OwnProperties: true}, &found)
	return &found, gone(err)
}

// Follows reports whether each Snapshot holds the data of these tools already.
func (t *Tab) Follows(ref record.Ref, others []string) bool {
	tool := t.registered(ref)
	return tool != nil && t.followed.realm == t.realmOf(tool.FrameID) && slices.Equal(t.followed.tools, append([]string{ref.Name}, others...))
}

// Follow makes the data that a tool's execute can reach part of each Snapshot, with that of any others named.
func (t *Tab) Follow(ctx context.Context, ref record.Ref, others []string) error {
	tool, names := t.registered(ref), append([]string{ref.Name}, others...)
	if tool == nil {
		return ErrNoTool
	}
	r := t.realmOf(tool.FrameID)
	if r == nil || t.Follows(ref, others) {
		return nil
	}
	if t.followed.realm != nil {
		t.browser.post(t.followed.realm.session, proto.RuntimeReleaseObjectGroup{ObjectGroup: handleGroup})
	}
	t.followed = followed{tools: names, realm: r, fresh: true}
	command := r.invocation("follow", names)
	var all []proto.RuntimeRemoteObjectID
	for depth := 0; ; depth++ {
		command.ReturnByValue, command.AwaitPromise, command.ObjectGroup = false, false, handleGroup
		wanted, err := t.evaluate(ctx, r, command)
		if err != nil || wanted.ObjectID == "" {
			for _, index := range positions(wanted, len(all)) {
				t.followed.subjects = append(t.followed.subjects, all[index])
			}
			return unlessGone(err)
		}
		list, err := t.propertiesOf(ctx, r, wanted.ObjectID)
		if err != nil {
			return unlessGone(err)
		}
		var batch []proto.RuntimeRemoteObjectID
		var lacking remoteObject
		for _, entry := range list.Result {
			if _, err := strconv.Atoi(entry.Name); err == nil {
				batch = append(batch, entry.Value.ObjectID)
			} else if entry.Name == "lacking" {
				lacking = entry.Value
			}
		}
		all = append(all, batch...)
		if err := t.peek(ctx, batch, positions(lacking, len(batch))); err != nil {
			return unlessGone(err)
		}
		if command, err = t.open(ctx, batch, depth+1 < memoryDepth); err != nil {
			return unlessGone(err)
		}
	}
}

// positions reads indices below a limit that the page scripts have joined with commas.
func positions(joined remoteObject, limit int) (indices []int) {
	for position := range strings.SplitSeq(textOf(joined.Value), ",") {
		if index, err := strconv.Atoi(position); err == nil && index >= 0 && index < limit {
			indices = append(indices, index)
		}
	}
	return indices
}

// peek hands the page scripts the this of each arrow function of a batch that uses one. The function is called, and
// ended at a breakpoint before its first statement.
func (t *Tab) peek(ctx context.Context, batch []proto.RuntimeRemoteObjectID, lacking []int) error {
	if len(lacking) == 0 {
		return nil
	}
	r := t.followed.realm
	t.counted = true
	t.sweep(ctx)
	t.browser.post(r.session, proto.DebuggerSetSkipAllPauses{})
	defer t.browser.post(r.session, proto.DebuggerSetSkipAllPauses{Skip: true})
	for _, index := range lacking {
		var set proto.DebuggerSetBreakpointOnFunctionCallResult
		condition := "__webmcpCheck.takeThis(" + strconv.Itoa(index) + ", this)"
		if err := t.send(ctx, r.session, proto.DebuggerSetBreakpointOnFunctionCall{ObjectID: batch[index], Condition: "try { " + condition + " } catch {} true"}, &set); err != nil {
			return gone(err)
		}
		err := t.send(ctx, r.session, proto.RuntimeCallFunctionOn{ObjectID: batch[index], FunctionDeclaration: "function () { this({}, {}); }"}, nil)
		t.browser.post(r.session, proto.DebuggerRemoveBreakpoint(set))
		// The browser refuses the command that it had to end.
		if err = unlessGone(gone(err)); err != nil {
			return err
		}
	}
	return nil
}

// open looks inside subjects, and returns the command that hands their contents to the page scripts.
func (t *Tab) open(ctx context.Context, subjects []proto.RuntimeRemoteObjectID, deeper bool) (callFunctionOn, error) {
	r := t.followed.realm
	found := make([]*properties, len(subjects))
	if err := each(subjects, func(index int, subject proto.RuntimeRemoteObjectID) (err error) {
		found[index], err = t.propertiesOf(ctx, r, subject)
		return err
	}); err != nil {
		return callFunctionOn{}, err
	}
	labels := make([][]string, len(subjects))
	var values []any
	for index, inside := range found {
		labels[index] = []string{}
		for _, entry := range slices.Concat(inside.InternalProperties, inside.PrivateProperties) {
			if entry.Name[0] != '#' && !slices.Contains([]string{"[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]", "[[Entries]]"}, entry.Name) {
				continue
			}
			value := argument{ObjectID: entry.Value.ObjectID}
			if value.ObjectID == "" && len(entry.Value.Value) > 0 {
				value.Value = entry.Value.Value
			}
			labels[index], values = append(labels[index], entry.Name), append(values, value)
		}
	}
	return r.invocation("absorb", append([]any{labels, deeper}, values...)...), nil
}
