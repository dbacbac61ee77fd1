package render

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

var update = flag.Bool("update", false, "rewrite the expected reports in testdata")

func placeOf(line int, name string) record.Place {
	return record.Place{
		File: "web/src/tools.js", Path: "src/tools.js", Line: line, Column: 10, EndColumn: 10 + len(name),
		Source: "\t\tname: '" + name + "',", SourceColumn: 1,
	}
}

func sampleReport(lang options.Lang) *rules.Report {
	return &rules.Report{
		Lang: lang, Site: "dist", Browser: "156.0.1", Pages: 2, Verified: 3, Ignored: 1,
		Notices: []string{"No canary was seen: plant `CANARIO-7f3a` in a review."},
		Tools: []rules.Outcome{
			{
				Name: "list_orders", Page: "/", Verdict: rules.Passed, Summary: "only reads", Declares: []string{"readOnlyHint"},
				Weight: "reads", Did: "only reads", ThirdParty: "no", Place: placeOf(4, "list_orders"),
			},
			{
				Name: "cancel_order", Description: "Cancels an order.", Page: "/", Verdict: rules.Failed, Weight: "consequential",
				Did: "record o-1 left list_orders", Confirms: "nowhere", Place: placeOf(12, "cancel_order"),
				Shots: record.Shots{Before: []byte("before"), After: []byte("after")},
			},
			{Name: "export_all", Page: "/", Verdict: rules.Skipped, Summary: "too slow"},
			{Name: "pay", Page: "/cart", Verdict: rules.NotVerified, Place: placeOf(30, "pay")},
			{Name: "refund", Page: "/cart", Verdict: rules.NotVerified},
			{Name: "rename", Page: "/", Verdict: rules.Unclassified, Summary: "changes state", Did: "title changed"},
			{Name: "wipe", Page: "/", Verdict: rules.Accepted, Summary: "acted without asking (ignored: undo)", Did: "notes left"},
		},
		Findings: []rules.Finding{
			{
				Rule: "no-confirmation", Level: rules.Error, Subject: "cancel_order", Tool: 1, Message: "acted without asking",
				Observed: "record o-1 left list_orders", Fix: "Ask first, and `await` the answer.",
				Steps: []string{"open /", `call cancel_order {"id":"o-1"}`}, Place: placeOf(12, "cancel_order"),
			},
			{
				Rule: "not-verified", Level: rules.Warning, Subject: "pay", Tool: 3, Message: "no call changed anything",
				Fix: "Give it arguments:\ntools:\n  pay: {input: {}}", Place: placeOf(30, "pay"),
			},
			{Rule: "missing-permissions-policy", Level: rules.Note, Subject: "/about", Tool: -1, Message: "lacks tools=()"},
		},
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func testLink(place record.Place) string { return "https://git.test/my (repo)/" + place.File }

func terminalOf(t *testing.T, report *rules.Report, style Style) string {
	return written(t, func(w io.Writer) error { return Terminal(w, report, style) })
}

func markdownOf(t *testing.T, report *rules.Report) string {
	return written(t, func(w io.Writer) error { return Markdown(w, report, nil, testLink) })
}

func htmlOf(t *testing.T, report *rules.Report) string {
	return written(t, func(w io.Writer) error { return HTML(w, report) })
}

func jsonOf(t *testing.T, report *rules.Report) string {
	return written(t, func(w io.Writer) error { return JSON(w, report) })
}

func TestExpectedReports(t *testing.T) {
	english, portuguese := sampleReport(options.English), sampleReport(options.Portuguese)
	portuguese.StandIn, portuguese.Shard = true, options.Shard{Index: 1, Count: 2}
	for name, got := range map[string]string{
		"en.txt": terminalOf(t, english, Style{}), "pt.txt": terminalOf(t, portuguese, Style{}),
		"en.md": markdownOf(t, english), "pt.md": markdownOf(t, portuguese), "en.json": jsonOf(t, english),
		"crowded.txt": terminalOf(t, crowdedReport(), Style{}), "crowded.md": markdownOf(t, crowdedReport()),
	} {
		if *update {
			same(t, os.WriteFile("testdata/"+name, []byte(got), 0o644), nil)
		}
		want, err := os.ReadFile("testdata/" + name)
		same(t, err, nil)
		same(t, got, string(want))
	}
}

func TestColorOnlyAddsSequences(t *testing.T) {
	report := sampleReport(options.English)
	colored := terminalOf(t, report, Style{Color: true})
	same(t, strings.HasSuffix(colored, "\x1b[1;31mRESULT: 1 failure\x1b[0m\n"), true)
	same(t, regexp.MustCompile("\x1b\\[[\\d;]+m").ReplaceAllString(colored, ""), terminalOf(t, report, Style{}))

	file, err := os.Create(t.TempDir() + "/log")
	same(t, err, nil)
	same(t, StyleOf(file), Style{})
	same(t, file.Close(), nil)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestWriteErrorsAreReturned(t *testing.T) {
	report := sampleReport(options.English)
	for _, err := range []error{Terminal(fullDisk{}, report, Style{}), Markdown(fullDisk{}, report, nil, nil), HTML(fullDisk{}, report), JSON(fullDisk{}, report)} {
		same(t, errors.Is(err, syscall.ENOSPC), true)
	}
}

func TestCaretStandsUnderTheSpan(t *testing.T) {
	long := strings.Repeat("x", 100)
	for _, c := range []struct {
		place record.Place
		want  string
	}{
		{record.Place{Source: "\t/*😀日é*/ pay()", Column: 11, EndColumn: 14}, "      0 │ /*😀日é*/ pay()\n        │           ^^^\n"},
		{record.Place{Source: "a,pay", SourceColumn: 901, Column: 903, EndColumn: 906}, "      0 │ …a,pay\n        │    ^^^\n"},
		{record.Place{Source: "ab", Column: 7, EndColumn: 2}, "      0 │ ab\n        │   ^\n"},
		{
			record.Place{Source: long + "P" + long, Column: 101, EndColumn: 102},
			"      0 │ …" + long[:60] + "P" + long[:60] + "…\n        │ " + pad("", 61) + "^\n",
		},
	} {
		same(t, written(t, func(w io.Writer) error {
			p := newPrinter(w, options.English, Style{})
			p.frame(c.place, red)
			return p.done()
		}), c.want)
	}
}

// reportSaying has text wherever a page's or a repository's own words can stand.
func reportSaying(text string) *rules.Report {
	place := record.Place{File: "a.js", Path: text, Line: 1, Column: 3, EndColumn: 5, Source: text}
	report := &rules.Report{
		Site: text, Notices: []string{text},
		Tools: []rules.Outcome{{Name: text, Description: text, Verdict: rules.Passed, Summary: text, Did: text, Place: place}},
		Findings: []rules.Finding{{
			Rule: "tool-error", Level: rules.Error, Subject: text, Message: text, Observed: text, Fix: text + "\n" + text, Steps: []string{text}, Place: place,
		}},
	}
	for i := range many {
		shared := report.Findings[0]
		shared.Level, shared.Observed, shared.Fix = rules.Warning, fmt.Sprint(text, i), fmt.Sprint(text, i)
		report.Findings = append(report.Findings, shared)
	}
	return report
}

func tagsOf(page string) []string {
	var tags []string
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.StartTagToken && token.Data != "code" && token.Data != "pre" {
			tags = append(tags, token.Data)
		}
	}
	return tags
}

func FuzzPageTextStaysText(f *testing.F) {
	for _, text := range []string{"::error::x", "a\n  ::add-mask::b", "##[error]x", "#" + strings.Repeat(" word", 20) + " ::x", "\x1b[2J\r", "</pre><script>x</script>", "a|b `c"} {
		f.Add(text)
	}
	command := regexp.MustCompile(`(?m)^[\s\pZ]*::|##\[|[\x00-\x09\x0b-\x1f]`)
	f.Fuzz(func(t *testing.T, text string) {
		report := reportSaying(text + ".")
		failure := written(t, func(w io.Writer) error { return Failure(w, errors.New("output:\n"+text), Style{}) })
		for _, out := range []string{terminalOf(t, report, Style{}), terminalOf(t, report, Style{Width: 50}), failure} {
			if command.MatchString(out) {
				t.Errorf("a runner or terminal would act on:\n%q", out)
			}
		}
		same(t, tagsOf(htmlOf(t, report)), tagsOf(htmlOf(t, reportSaying("plain"))))
	})
}

func TestMarkdownEscapes(t *testing.T) {
	for text, want := range map[string]string{
		"![a](http://x.test) www.x.test": `!\[a\](http\://x.test) www\.x.test`,
		"| <img> @c\n# &lt;":             `\| &lt;img> \@<!-- -->c \# \&lt;`,
		"_a_ *b* ~c~ $d$ list_orders":    `\_a_ \*b\* \~c\~ \$d\$ list_orders`,
		"1. a-b.js:2":                    `1\. a-b.js:2`,
		"    - a":                        `\- a`,
	} {
		same(t, escape(text), want)
	}
	same(t, prose("a `<i>` and ``<b>`` *"), "a `<i>` and  &lt;b>  \\*")
	same(t, prose("odd ` <b>"), "odd \\` &lt;b>")
}

func TestMarkdownIsCutBetweenEntries(t *testing.T) {
	report := sampleReport(options.English)
	report.Tools = slices.Repeat(report.Tools, 3000)
	report.Findings = append(slices.Repeat(report.Findings[1:], 5000), report.Findings[0])
	for i := range report.Findings {
		report.Findings[i].Message += fmt.Sprint(" ", i)
	}
	got := markdownOf(t, report)
	same(t, len(got) < 1<<20 && len(got) > markdownLimit*9/10, true)
	same(t, len(regexp.MustCompile(`\n\n_\d+ more do not fit here`).FindAllString(got, -1)), 4)
	same(t, strings.Contains(got, "### Failures\n\n#### FAIL cancel"), true)
}

func TestHTML(t *testing.T) {
	got := htmlOf(t, sampleReport(options.Portuguese))
	for _, want := range []string{
		`<html lang="pt">`, "1 falha", "Mapa de efeitos", `href="#tool-2"`, `<section id="tool-2">`, "<mark>cancel_order</mark>",
		"<li>open /</li>", `src="data:image/jpeg;base64,YmVmb3Jl"`, "Depois da chamada", "<code>await</code>", "/about: lacks",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	same(t, regexp.MustCompile(`(src|href)="[^#d]|url\(|<script|<link`).FindString(got), "")
}

func TestRecognisesOwnReports(t *testing.T) {
	page, data := []byte(htmlOf(t, &rules.Report{})), []byte(jsonOf(t, &rules.Report{}))
	same(t, []bool{IsHTML(page), IsJSON(data), IsHTML(data), IsJSON([]byte(`{"name": "webmcp-check"}`))}, []bool{true, true, false, false})
	same(t, json.Valid(data) && !bytes.Contains(data, []byte("null")), true)
}

func TestJSONFieldsAreDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/cli.md")
	same(t, err, nil)
	report := comparedReport()
	report.Shard, report.Only = options.Shard{Index: 1, Count: 2}, []string{"pay"}
	for _, field := range regexp.MustCompile(`(?m)^ *"(\w+)":`).FindAllStringSubmatch(jsonOf(t, report), -1) {
		if !bytes.Contains(doc, []byte("`"+field[1]+"`")) {
			t.Errorf("docs/cli.md does not describe %s", field[1])
		}
	}
}
