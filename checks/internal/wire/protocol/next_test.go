package protocol

import (
	"strings"
	"testing"
)

func TestLearn(t *testing.T) {
	id := strings.Repeat("4e", 21)
	for _, test := range []struct{ name, script, want string }{
		{"production", `(0,d.createServerReference)("ID",d.callServer,void 0,d.findSourceMapURL,"pay")`, "pay"},
		{"Turbopack dev", `(0, m$5b["createServerReference"])("ID", m$5b["callServer"], void 0, m$5b["f"], "pay")`, "pay"},
		{"webpack dev", `eval("(0,m.createServerReference)(\"ID\", m.callServer, void 0, m.f, \"pay\");")`, "pay"},
		{"a default export", `createServerReference("ID",c,void 0,f,"default")`, id},
	} {
		t.Run(test.name, func(t *testing.T) {
			var reader Reader
			req := request("POST /\nNext-Action: " + id + "\n\n[]")
			reader.Learn([]byte(`createServerReference("` + id + `",c),other(1,"wrong")`))
			if name := reader.Operations(req)[0].Name; name != id || !reader.NeedsScripts(req) {
				t.Fatalf("before its script: name %q, NeedsScripts %v", name, reader.NeedsScripts(req))
			}
			reader.Learn([]byte(strings.Replace(test.script, "ID", id, 1)))
			if name := reader.Operations(req)[0].Name; name != test.want || reader.NeedsScripts(req) {
				t.Errorf("after its script: name %q, NeedsScripts %v", name, reader.NeedsScripts(req))
			}
		})
	}
	if new(Reader).NeedsScripts(request("POST /orders\n\n{}")) {
		t.Error("a plain request needs scripts")
	}
}
