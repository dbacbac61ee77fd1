package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// errGone is returned for a document or worker that ended before it answered.
var errGone = errors.New("the document is gone")

// realm is a document or a worker in which the page scripts run.
type realm struct {
	session  proto.TargetSessionID
	id       proto.RuntimeExecutionContextID
	uniqueID string
	// frame is empty for a worker.
	frame  proto.PageFrameID
	origin string
	// starting is set for a worker that lacks the page scripts. A call into it would use up the pause at its first
	// statement, and it would run unwatched.
	starting bool
	// stores is the state that it last reported.
	stores map[string]string
}

const dispatch = `function (method, ...args) { return __webmcpCheck[method]?.(...args); }`

func (r *realm) invocation(method string, arguments ...any) callFunctionOn {
	command := callFunctionOn{Function: dispatch, UniqueContextID: r.uniqueID, ReturnByValue: true, AwaitPromise: true}
	for _, value := range append([]any{method}, arguments...) {
		passed, handle := value.(argument)
		if !handle {
			passed = argument{Value: value}
		}
		command.Arguments = append(command.Arguments, passed)
	}
	return command
}

// ask calls a method of the page scripts, and decodes what it returns into result.
func (t *Tab) ask(ctx context.Context, r *realm, result any, method string, arguments ...any) error {
	if r == nil {
		return errGone
	}
	value, err := t.evaluate(ctx, r, r.invocation(method, arguments...))
	if err != nil || result == nil || len(value.Value) == 0 {
		return err
	}
	return json.Unmarshal(value.Value, result)
}

// tell calls a method of the page scripts in each realm, and waits for none.
func (t *Tab) tell(realms []*realm, method string, arguments ...any) {
	for _, r := range realms {
		t.browser.post(r.session, r.invocation(method, arguments...))
	}
}

// ScriptError is an exception in the checker's own page scripts, which a page can cause by breaking what they use.
type ScriptError struct{ Message string }

func (e *ScriptError) Error() string { return "the checker's script failed in the page: " + e.Message }

func (t *Tab) evaluate(ctx context.Context, r *realm, command proto.Request) (remoteObject, error) {
	var outcome evaluation
	err := gone(t.send(ctx, r.session, command, &outcome))
	switch {
	case errors.Is(err, ErrSpun) && t.broken.Err() == nil:
		// A busy worker or foreign frame does not stop the page.
		t.locked(func() { t.forget(func(other *realm) bool { return other == r }) })
		err = errGone
	case err == nil && outcome.ExceptionDetails != nil:
		err = &ScriptError{outcome.ExceptionDetails.pageError().Message}
	}
	return outcome.Result, err
}

// gone takes the browser's refusal of a command for a document as the end of that document.
func gone(err error) error {
	var refusal *cdp.Error
	if errors.As(err, &refusal) {
		return fmt.Errorf("%w: %s", errGone, refusal.Message)
	}
	return err
}

func unlessGone(err error) error {
	if errors.Is(err, errGone) {
		return nil
	}
	return err
}

// forget drops realms, and the tools that they registered. The lock is held.
func (t *Tab) forget(gone func(*realm) bool) {
	for _, r := range t.realms {
		if gone(r) && r.frame != "" {
			t.tools = slices.DeleteFunc(t.tools, func(tool *registration) bool { return tool.FrameID == r.frame && tool.session == r.session })
		}
	}
	t.realms = slices.DeleteFunc(t.realms, gone)
}

func (t *Tab) realmOf(frame proto.PageFrameID) (found *realm) {
	t.locked(func() {
		for _, r := range t.realms {
			if r.frame == frame {
				found = r
			}
		}
	})
	return found
}

// allRealms returns those that can be asked, the top document first.
func (t *Tab) allRealms() (all []*realm) {
	t.locked(func() {
		for _, r := range t.realms {
			switch {
			case r.frame == t.top:
				all = slices.Insert(all, 0, r)
			// A service worker is seen through two sessions.
			case !r.starting && !slices.ContainsFunc(all, func(other *realm) bool { return other.uniqueID == r.uniqueID }):
				all = append(all, r)
			}
		}
	})
	return all
}

// each does work on all the items at once, so that their commands share round trips. A document that ends meanwhile
// is passed over, and so is a script's error in any but the first, which among realms is the top document.
func each[T any](items []T, work func(index int, item T) error) error {
	errs := make([]error, len(items))
	var group sync.WaitGroup
	for index, item := range items {
		group.Go(func() { errs[index] = work(index, item) })
	}
	group.Wait()
	for index, err := range errs {
		var script *ScriptError
		if err != nil && !errors.Is(err, errGone) && (index == 0 || !errors.As(err, &script)) {
			return err
		}
	}
	return nil
}
