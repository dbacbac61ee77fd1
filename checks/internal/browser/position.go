package browser

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

type scriptParsed struct {
	ScriptID proto.RuntimeScriptID `json:"scriptId"`
	URL      string                `json:"url"`
}

// placeFunctions finds where the execute of each of a document's tools starts. A tool without one is left as it is.
func (t *Tab) placeFunctions(ctx context.Context, r *realm, tools []*record.Tool) {
	if len(tools) == 0 {
		return
	}
	// Only the debugger tells which script has which address, and it does so for all of them when it is enabled.
	t.locked(func() { t.document.addresses = map[proto.RuntimeScriptID]string{} })
	t.browser.post(r.session, proto.DebuggerEnable{})
	t.browser.post(r.session, proto.DebuggerDisable{})
	_ = each(tools, func(_ int, tool *record.Tool) error {
		command := r.invocation("executeOf", tool.Name)
		command.ReturnByValue, command.AwaitPromise = false, false
		function, err := t.evaluate(ctx, r, command)
		if err != nil || function.ObjectID == "" {
			return err
		}
		inside, err := t.propertiesOf(ctx, r, function.ObjectID)
		for _, entry := range inside.InternalProperties {
			var at proto.DebuggerLocation
			if entry.Name != "[[FunctionLocation]]" || json.Unmarshal(entry.Value.Value, &at) != nil || at.ColumnNumber == nil {
				continue
			}
			t.locked(func() {
				if address := t.document.addresses[at.ScriptID]; address != "" {
					tool.Execute = &record.Position{URL: address, Line: at.LineNumber + 1, Column: *at.ColumnNumber + 1}
				}
			})
		}
		return err
	})
}
