package protocol

import (
	"net/http"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

// exercise calls everything that takes a request, and checks what holds for any input.
func exercise(t *testing.T, req *Request, other []byte) {
	var reader Reader
	reader.Learn(other)
	reader.NeedsScripts(req)
	operations := reader.Operations(req)
	if len(operations) == 0 {
		t.Fatal("no operation")
	}
	for _, operation := range operations {
		if len(operation.Fields) > maxFields {
			t.Fatalf("%d fields", len(operation.Fields))
		}
		for _, field := range operation.Fields {
			if len(field.Name) > maxText || len(field.Value) > maxText || !utf8.ValidString(field.Value) {
				t.Fatalf("field %q", field)
			}
		}
	}
	if answer := Success(req); answer.Status/100 != 2 || answer.Header == nil {
		t.Fatalf("success %+v", answer)
	}
	Replay(req, Response{Status: http.StatusOK, Body: other})
	Acknowledgements(req)
	IsID(string(other))
}

func FuzzRequest(f *testing.F) {
	for _, test := range operationCases {
		f.Add(test.request, "")
	}
	for _, captured := range captures(f) {
		other := captured.Script
		if captured.Recorded != nil {
			other = captured.Recorded.Body
		}
		f.Add(captured.Request, other)
	}
	f.Fuzz(func(t *testing.T, text, other string) { exercise(t, request(text), []byte(other)) })
}

func TestEmptyRequest(t *testing.T) { exercise(t, &Request{}, nil) }

// TestCostIsLinear measures memory, which unlike time does not depend on the machine's load.
func TestCostIsLinear(t *testing.T) {
	times := strings.Repeat
	graphQL := func(document string) string { return "POST /graphql\n\n" + `{"query":"` + document + `"}` }
	for name, build := range map[string]func(n int) string{
		"deep JSON":    func(n int) string { return "POST /a\n\n" + times(`{"name":`, n) + "1" + times("}", n) },
		"a long key":   func(n int) string { return "POST /a\n\n" + `{"` + times("k", 9*n) + `":[` + times("1,", n) + "1]}" },
		"a long path":  func(n int) string { return "POST " + times("/a1", n) + "\n\n[" + times(`{"op":"a"},`, n) + "1]" },
		"many actions": func(n int) string { return "GET /?" + times("action=a&", n) },
		"tRPC's list":  func(n int) string { return "POST /trpc/" + times("a,", n) + "a\n\n" + times("k=v&", n) },
		"many packets": func(n int) string { return "POST /?EIO=3&transport=polling\n\n" + times(`7:42["a"]`, n) },
		"many frames":  func(n int) string { return "SOCKET /\n\n" + times("SEND\nreceipt:1\n\n\x00", n) },
		"deep GraphQL": func(n int) string { return graphQL(times("{a", n) + times("}", n)) },
		"many roots": func(n int) string {
			return graphQL(times("mutation{...F}", n) + "fragment F on M{" + times("a ", n) + "}")
		},
		"fragment loop": func(n int) string { return graphQL("{...F}fragment F on Q{" + times("a{...F}b{...F}", n) + "}") },
	} {
		t.Run(name, func(t *testing.T) {
			cost := func(n int) uint64 {
				req := request(build(n))
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				exercise(t, req, req.Body)
				runtime.ReadMemStats(&after)
				return after.TotalAlloc - before.TotalAlloc
			}
			if small, large := cost(500), cost(4000); large > 20*small {
				t.Errorf("8 times the input costs %d times the memory", large/small)
			}
		})
	}
}
