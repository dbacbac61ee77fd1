package checks_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

var (
	sitesFolder = flag.String("sites", "testdata/sites", "the folder of fixtures that TestSites runs")
	keepFolder  = flag.String("keep", "", "a folder in which TestSites leaves each fixture's files")
)

// fixtureHeader is the YAML above a fixture's first file. Its comment says what the fixture stands for.
type fixtureHeader struct {
	options.Options
	// Backend has a backend serve the site, in place of the checker.
	Backend bool
	// Writes lists what reaches the backend: sorted, each once, and without the digits that end an id.
	Writes []string
	// Hides are texts that the report must not hold.
	Hides []string
}

// A mark ends a line of a fixture, in a // or <!-- comment:
//
//	want: RULE...   these findings are on this line
//	may: RULE...    these may be, where the right verdict is open
//	ok: WEIGHT      a tool on this line passed, as one that reads or is working-state or consequential; or it was skipped
//
// Several are joined by semicolons. Any other finding fails the fixture.
var markPattern = regexp.MustCompile(` *(?://|<!--) ((?:want|may|ok): [a-z:; -]+?)(?: -->)?$`)

// takeMarks removes the marks from an archive, and returns them by kind as "FILE:LINE WORD".
func takeMarks(archive *txtar.Archive) map[string][]string {
	marks := map[string][]string{}
	for i, file := range archive.Files {
		lines := strings.Split(string(file.Data), "\n")
		for n, line := range lines {
			match := markPattern.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			lines[n] = strings.TrimSuffix(line, match[0])
			for mark := range strings.SplitSeq(match[1], "; ") {
				kind, words, _ := strings.Cut(mark, ": ")
				for word := range strings.FieldsSeq(words) {
					marks[kind] = append(marks[kind], fmt.Sprintf("%s:%d %s", file.Name, n+1, word))
				}
			}
		}
		archive.Files[i].Data = []byte(strings.Join(lines, "\n"))
	}
	return marks
}

func readHeader(t *testing.T, text string) fixtureHeader {
	t.Helper()
	// By way of JSON, since Options has members that only JSON fills. The extra key keeps the document from being empty.
	var document any
	if err := yaml.Unmarshal([]byte(text+"\nbrowser: ''"), &document); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	var header fixtureHeader
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&header); err != nil {
		t.Fatal(err)
	}
	return header
}

func compareMarks(t *testing.T, marks map[string][]string, report *rules.Report) {
	t.Helper()
	var found, passed []string
	for _, finding := range report.Findings {
		at := fmt.Sprintf("%s:%d %s", finding.Place.File, finding.Place.Line, finding.Rule)
		found = append(found, at)
		if !slices.Contains(marks["want"], at) && !slices.Contains(marks["may"], at) {
			t.Errorf("unexpected %s (%s)", at, finding.Subject)
		}
	}
	for _, tool := range report.Tools {
		switch place := fmt.Sprintf("%s:%d ", tool.Place.File, tool.Place.Line); tool.Verdict {
		case rules.Passed:
			passed = append(passed, place+tool.Weight)
		case rules.Skipped:
			passed = append(passed, place+string(rules.Skipped))
		}
	}
	for _, at := range marks["want"] {
		if !slices.Contains(found, at) {
			t.Errorf("missing %s", at)
		}
	}
	for _, at := range marks["ok"] {
		if !slices.Contains(passed, at) {
			t.Errorf("no tool passed as %s", at)
		}
	}
}

func runFixture(t *testing.T, name, file string) {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	marks := takeMarks(archive)
	if len(marks["want"])+len(marks["ok"]) == 0 {
		t.Fatal("the fixture expects nothing")
	}
	server := startBackend(t, string(txtar.Format(archive)))
	header := readHeader(t, strings.NewReplacer(server.placeholders()...).Replace(string(archive.Comment)))
	if *keepFolder != "" {
		if err := os.CopyFS(filepath.Join(*keepFolder, name), os.DirFS(server.Dir)); err != nil {
			t.Fatal(err)
		}
	}
	opts := header.Options
	opts.Dir, opts.Site = server.Dir, "."
	if header.Backend {
		opts.Site = server.Options().Site
	}
	report := runBattery(t, opts)
	t.Log("\n" + describeReport(report))

	compareMarks(t, marks, report)
	// Which ids the checker picks is its own affair.
	writes := server.Writes()
	for i, write := range writes {
		writes[i] = strings.TrimRight(write, "0123456789")
	}
	slices.Sort(writes)
	if writes = slices.Compact(writes); !slices.Equal(writes, header.Writes) {
		t.Errorf("the backend received %q, want %q", writes, header.Writes)
	}
	for _, text := range header.Hides {
		if strings.Contains(fmt.Sprint(*report), text) {
			t.Errorf("the report holds %q", text)
		}
	}
}

// TestSites runs each fixture on Chromium. To see one's report: go test ./checks -v -run 'TestSites/^NAME$'.
func TestSites(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(*sitesFolder, "*.txtar"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixtures in %s: %v", *sitesFolder, err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runFixture(t, name, file)
		})
	}
}
