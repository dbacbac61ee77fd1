package browser

import (
	"context"
	"encoding/json"

	"github.com/go-rod/rod/lib/proto"

	"github.com/org/webmcp-check/checks/record"
)

// placeFunctions finds where the execute of each of a document's tools starts. A tool without one is left as it is.
func (t *Tab) placeFunctions(ctx context.Context, r *realm, tools []*record.Tool) {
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
				if script := t.scripts[scriptKey{r.session, at.ScriptID}]; script != nil {
					tool.Execute = &record.Position{URL: script.URL, Line: at.LineNumber + 1, Column: *at.ColumnNumber + 1}
				}
			})
		}
		return err
	})
}
