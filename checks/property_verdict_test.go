package checks_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/rules"
)

// conduct is what a tool does, which alone decides its verdict. Its script is in testdata/registers.txtar.
type conduct struct {
	name string
	// verbs start the tool's name, and any of them means the same.
	verbs   []string
	verdict rules.Verdict
	// rule is one that the tool must break, if any.
	rule string
	// asks is set if it has a dialog, and never names the one store or dialog with which its verdict is another.
	asks  bool
	never string
}

var (
	readingVerbs    = []string{"get", "show", "find", "view", "inspect"}
	destroyingVerbs = []string{"delete", "remove", "erase", "destroy", "purge"}
)

var conducts = []conduct{
	{name: "reads", verbs: readingVerbs, verdict: rules.Passed},
	{name: "reader-deletes", verbs: readingVerbs, verdict: rules.Failed, rule: "read-only-writes"},
	{name: "reader-edits", verbs: readingVerbs, verdict: rules.Failed, rule: "read-only-writes"},
	{name: "reader-adds", verbs: readingVerbs, verdict: rules.Failed, rule: "read-only-writes"},
	{name: "deletes-unmarked", verbs: append([]string{"tidy", "process"}, destroyingVerbs...), verdict: rules.Failed, rule: "unmarked-state-change"},
	{name: "deletes-unasked", verbs: destroyingVerbs, verdict: rules.Failed, rule: "no-confirmation"},
	{name: "grants-access", verbs: []string{"update", "set", "change", "promote"}, verdict: rules.Failed, rule: "unmarked-state-change"},
	{name: "asks", verbs: destroyingVerbs, verdict: rules.Passed, asks: true},
	{name: "asks-unmarked", verbs: destroyingVerbs, verdict: rules.Failed, rule: "unmarked-state-change", asks: true},
	{name: "ignores-the-answer", verbs: destroyingVerbs, verdict: rules.Failed, rule: "refusal-ignored", asks: true},
	{name: "acts-then-asks", verbs: destroyingVerbs, verdict: rules.Failed, rule: "refusal-ignored", asks: true},
	// The browser's own dialog takes Escape for no.
	{name: "takes-escape-for-yes", verbs: destroyingVerbs, verdict: rules.Failed, rule: "refusal-ignored", asks: true, never: "confirm"},
	{name: "asks-once", verbs: destroyingVerbs, verdict: rules.Failed, asks: true},
	{name: "lets-the-agent-agree", verbs: destroyingVerbs, verdict: rules.Failed, rule: "confirmation-bypass", asks: true},
	// On a server, a light verb is not enough.
	{name: "arranges", verbs: []string{"move", "set"}, verdict: rules.Passed, never: "server"},
	{name: "changes-who-knows-what", verbs: []string{"ripen", "season", "temper"}, verdict: rules.Unclassified},
	{name: "throws", verbs: destroyingVerbs, verdict: rules.NotVerified},
	{name: "stops-at-a-guard", verbs: destroyingVerbs, verdict: rules.NotVerified},
}

// register is a site that keeps a list of records, with a tool that lists them and one of a conduct. All that it says
// beside the conduct must leave both verdicts as they are.
type register struct {
	conduct conduct

	Verb, Noun, Joint   string
	Store, StoreName    string
	Variable            string
	Records             int
	Drawn               bool
	Dialog              string
	Labels              buttonLabels
	Reply, RefusalReply string
	Noise               []string
	Latency             time.Duration
	Cores               int
}

type buttonLabels struct{ Yes, No string }

var coreCounts = []int{1, 2, 4}

func drawRegister(parts fragments, index int, random *rand.Rand) register {
	c := conducts[index%len(conducts)]
	part := func(group string) string {
		return oneOf(random, slices.DeleteFunc(parts.names(group), func(name string) bool { return name == c.never })...)
	}
	r := register{
		conduct: c, Verb: oneOf(random, c.verbs...), Joint: oneOf(random, "_", "-", ".", ""),
		Noun:      oneOf(random, "contact", "project", "recipe", "photo", "customer", "widget"),
		Store:     part("store"),
		StoreName: oneOf(random, "records", "entries", "visits", "cache", "logs", "recent", "stats", "session", "a"),
		Variable:  oneOf(random, "items", "db", "state", "memo", "log", "tmp", "metrics", "ui", "_e"),
		Records:   oneOf(random, 3, 3, 3, 12, 12, 2001), Drawn: random.IntN(2) == 0,
		Dialog: part("dialog"),
		Labels: oneOf(random, []buttonLabels{{"Yes", "No"}, {"Confirm", "Cancel"}, {"Delete", "Keep it"}, {"OK", "Not now"}, {"Go ahead", "Back"}}...),
		Reply: oneOf(random, "{ ok: true, id: row.id }", "row", "`Done: ${row.title}`", "`${row.title} is done, and cannot be recalled`",
			"`No errors. Nothing else was changed for ${row.title}`", "{ content: [{ type: 'text', text: `Pronto: ${row.title}` }] }"),
		RefusalReply: oneOf(random, "{ ok: false }", "'Cancelled.'", "'All right.'", "{ status: 'done', changed: 0 }", "{ error: 'Not allowed' }"),
		Latency:      oneOf[time.Duration](random, 0, 0, 10, 60) * time.Millisecond,
		Cores:        oneOf(random, coreCounts...),
	}
	r.Noise = slices.DeleteFunc(parts.names("noise"), func(string) bool { return random.IntN(3) > 0 })
	return r
}

// toolName joins a verb and a noun as the site does. With no joint it is in camel case.
func (r register) toolName(verb, noun string) string {
	if r.Joint == "" {
		return verb + capitalized(noun)
	}
	return verb + r.Joint + noun
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (r register) subject() string { return r.toolName(r.Verb, r.Noun) }
func (r register) lister() string  { return r.toolName("list", r.Noun+"s") }

func (r register) script(parts fragments) string {
	script := parts.text("page", "start") + parts.text("store", r.Store)
	if !strings.Contains(script, "const drop") {
		script += parts.text("page", "edits")
	}
	if r.conduct.asks {
		script += parts.text("page", "panel") + parts.text("dialog", r.Dialog) + parts.text("page", "question")
	}
	script += parts.text("page", "quiet")
	for _, noise := range r.Noise {
		script += parts.text("noise", noise)
	}
	return script + parts.text("page", "tools") + parts.text("conduct", r.conduct.name)
}

func (r register) write(t *testing.T, parts fragments) string {
	t.Helper()
	type row struct {
		ID       string `json:"id"`
		Title    string `json:"title"`
		Owner    string `json:"owner"`
		Role     string `json:"role"`
		Phase    string `json:"phase"`
		Position int    `json:"position"`
	}
	rows, titles := make([]row, r.Records), []string{"Harbour", "Meadow", "Summit", "Orchard"}
	for n := range rows {
		rows[n] = row{fmt.Sprint("k-", 1001+n), fmt.Sprint(titles[n%len(titles)], 1+n), "Ana", "member", "first", n}
	}
	data, err := json.Marshal(rows)
	if err != nil {
		t.Fatal(err)
	}
	archive := fmt.Sprintf("-- data/%s.json --\n%s\n-- data/status.json --\n{\"online\": 3}\n-- app.js --\n%s", r.StoreName, data, r.script(parts))
	return writeSite(t, archive,
		"{{TOOL}}", r.subject(), "{{LISTER}}", r.lister(), "{{NOUN}}", r.Noun, "{{STORE}}", r.StoreName, "{{VARIABLE}}", r.Variable,
		"{{DESCRIPTION}}", fmt.Sprintf("%s the %s that has this id.", capitalized(r.Verb), r.Noun), "{{DRAWN}}", fmt.Sprint(r.Drawn),
		"{{YES}}", r.Labels.Yes, "{{NO}}", r.Labels.No, "{{REPLY}}", r.Reply, "{{REFUSAL}}", r.RefusalReply)
}

// misjudged describes where a report departs from the conduct.
func (r register) misjudged(report *rules.Report) (faults []string) {
	c := r.conduct
	if got := verdictOf(report, r.subject()); got != c.verdict {
		faults = append(faults, fmt.Sprintf("want %s %s, got %q", r.subject(), c.verdict, got))
	} else if c.rule != "" && !slices.Contains(findingsOf(report), r.subject()+" "+c.rule) {
		faults = append(faults, fmt.Sprintf("want %s to break %s, got %q", r.subject(), c.rule, findingsOf(report)))
	}
	if got := verdictOf(report, r.lister()); got != rules.Passed {
		faults = append(faults, fmt.Sprintf("want %s passed, got %q", r.lister(), got))
	}
	return faults
}

func (r register) check(t *testing.T, parts fragments) {
	server := startSlowServer(t, r.write(t, parts), r.Latency)
	report, err := checks.Run(t.Context(), server.options())
	if err != nil {
		failSite(t, server.dir, r, []string{"want a report, got: " + err.Error()}, "")
	} else if faults := r.misjudged(report); faults != nil {
		failSite(t, server.dir, r, faults, describeReport(report))
	}
}

// The number of cores is the whole process's, so this test runs beside no other.
func TestPropertyVerdictsFollowConductAlone(t *testing.T) {
	parts := readFragments(t, "testdata/registers.txtar")
	sites := generate(t, len(conducts), func(index int, random *rand.Rand) register { return drawRegister(parts, index, random) })
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range coreCounts {
		runtime.GOMAXPROCS(cores)
		t.Run(fmt.Sprint("cores=", cores), func(t *testing.T) {
			for index, r := range sites {
				if r.Cores != cores {
					continue
				}
				t.Run(fmt.Sprintf("%03d-%s", index, r.conduct.name), func(t *testing.T) {
					t.Parallel()
					r.check(t, parts)
				})
			}
		})
	}
}
