package rules

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/internal/effect"
	"github.com/org/webmcp-check/checks/record"
)

// heldFromReader makes the tool a reader whose operations were held.
func heldFromReader(operations ...record.Operation) edit {
	return all(doubts(effect.MayWrite, operations...), readOnly)
}

func writerSends(operation record.Operation) edit {
	return func(f *fixture) {
		sent := record.Trial{Exchanges: []record.Exchange{{Operations: []record.Operation{operation}}}}
		f.site.Tools = append(f.site.Tools[:1:1], record.Tool{Name: "delete_order", OtherShard: true, Trials: []record.Trial{sent}})
	}
}

const skipAdvice = "\ntools:\n  the_tool:\n    skip: REASON"

var adviceExamples = []example{
	{"a reader's POST", heldFromReader(post("/api/search", "")), "not-verified", "\nreads: [\"POST /api/search\"]"},
	{"a reader by its name", all(doubts(effect.MayWrite, post("/api/q", "")), func(f *fixture) { f.tool.Name = "list_orders" }),
		"not-verified", "\nreads: [\"POST /api/q\"]"},
	{"two procedures", heldFromReader(post("/rpc", "reports.revenue"), post("/rpc", "reports.costs")),
		"not-verified", `reads: ["POST /rpc reports.revenue", "POST /rpc reports.costs"]`},
	{"a procedure beside a writer's", all(heldFromReader(post("/rpc", "reports.revenue")), writerSends(post("/rpc", "orders.drop"))),
		"not-verified", `reads: ["POST /rpc reports.revenue"]`},

	{"a tool that does not claim to read", doubts(effect.MayWrite, post("/api/search", "")), "not-verified", "--allow-writes. To leave the tool out"},
	{"a server action", heldFromReader(post("/", "")), "not-verified", skipAdvice},
	{"a whole socket", heldFromReader(record.Operation{Method: record.SocketMethod, Path: "/live"}), "not-verified", skipAdvice},
	{"a POST that a writer sends too", all(heldFromReader(post("/rpc", "")), writerSends(post("/rpc", ""))), "not-verified", skipAdvice},
	{"a whole RPC address", all(heldFromReader(post("/rpc", "")), writerSends(post("/rpc", "orders.drop"))), "not-verified", skipAdvice},
	{"a procedure that a writer sends too", all(heldFromReader(post("/rpc", "run")), writerSends(post("/rpc", "run"))), "not-verified", skipAdvice},

	{"held on another origin", heldFromReader(post("https://api.example/a", ""), post("https://api.example/b", "")),
		"not-verified", "\ntrusted-origins: [\"https://api.example\"]"},
	{"failed on another origin", doubts(effect.ServerFailed, post("https://api.example/a", "")),
		"not-verified", "\ntrusted-origins: [\"https://api.example\"]"},
	{"failed on the site's own", doubts(effect.ServerFailed, post("/api/a", "")), "not-verified", "POST /api/a failed"},
}

func TestAdvice(t *testing.T) { run(t, adviceExamples) }

func TestNoAdviceToDoWhatIsDone(t *testing.T) {
	for advice, follow := range map[string]edit{
		"--allow-writes":  func(f *fixture) { f.opts.AllowWrites = true },
		"trusted-origins": func(f *fixture) { f.opts.TrustedOrigins = []string{"https://api.example:443"} },
	} {
		held := heldFromReader(post("https://api.example/a", ""))
		equal(t, advice+" at first", strings.Contains(newFixture(held).judge().Findings[0].Fix, advice), true)
		equal(t, advice+" once followed", strings.Contains(newFixture(held, follow).judge().Findings[0].Fix, advice), false)
	}
}
