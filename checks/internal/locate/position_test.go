package locate

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestSource(t *testing.T) {
	const code, bundle = "startTheShop();\nrefundTheOrder();\n", "a();      b();\nc();\n  d();e();\n//# sourceMappingURL=app.js.map"
	// Line 1 of the bundle comes from both lines of the source, line 2 from none, and line 3 from the first.
	mapOf := func(name string, content ...string) files {
		raw, err := json.Marshal(map[string]any{"version": 3, "sources": []string{name}, "sourcesContent": content, "mappings": "AAAA,UACA;;EADA,IAAA"})
		must(t, err)
		return files{"/app.js": bundle, "/app.js.map": string(raw)}
	}
	for name, c := range map[string]struct {
		folder string
		served files
		at     record.Position
		want   string
	}{
		"served":           {".", nil, at("/src/a.js", 2, 1), "src/a.js:2"},
		"document":         {".", nil, at("/", 2, 1), "index.html:2"},
		"past the end":     {".", nil, at("/src/a.js", 9, 1), ""},
		"dependency":       {".", nil, at("/vendor/a.js", 1, 1), ""},
		"same text":        {"", files{"/src/a.js": code}, at("/src/a.js", 2, 1), "src/a.js:2"},
		"shifted":          {"", files{"/src/a.js": "import '/hot';\n" + code}, at("/src/a.js", 3, 1), "src/a.js:2"},
		"same name only":   {"", files{"/src/a.js": "other();\nrefundTheOrder();\n"}, at("/src/a.js", 2, 1), ""},
		"not fetched":      {"", nil, at("/src/a.js", 2, 1), ""},
		"no map":           {"", files{"/app.js": "a();b();"}, at("/app.js", 1, 5), ""},
		"mapped":           {"", mapOf("src/a.js"), at("/app.js", 1, 11), "src/a.js:2"},
		"indented":         {"", mapOf("src/a.js", code), at("/app.js", 3, 1), "src/a.js:1"},
		"unmapped line":    {"", mapOf("src/a.js"), at("/app.js", 2, 1), ""},
		"edited since":     {"", mapOf("src/a.js", "startTheShop();\ncancelTheOrder();\n"), at("/app.js", 1, 11), ""},
		"mapped elsewhere": {"", mapOf("node_modules/x/src/a.js"), at("/app.js", 1, 11), ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir, _ := files{"src/a.js": code, "vendor/a.js": code, "index.html": "<script>\nrun()</script>"}.write(t)
			config, fetched := serving(dir, c.folder), map[string]int{}
			config.Fetch = func(ctx context.Context, address string) ([]byte, error) {
				if fetched[address]++; fetched[address] > 1 {
					t.Errorf("%s was fetched again", address)
				}
				return answering(c.served)(ctx, address)
			}
			locator := Start(t.Context(), config)
			for range 2 {
				got := ""
				if place, ok := locator.Source(t.Context(), siteOf(nil), c.at); ok {
					got = fmt.Sprintf("%s:%d", place.File, place.Line)
				}
				if got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			}
		})
	}
}
