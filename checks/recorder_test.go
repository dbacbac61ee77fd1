package checks_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/record"
	"github.com/org/webmcp-check/checks/rules"
)

var update = flag.Bool("update", false, "record anew the runs that the tests of effect read")

// TestMain keeps a short run to the tests that start no browser, unless -run names others.
func TestMain(m *testing.M) {
	flag.Parse()
	if run := flag.Lookup("test.run").Value; testing.Short() && run.String() == "" {
		_ = run.Set("^Test(Mask|Serve)") // Any text is a valid value.
	}
	m.Run()
}

// TestRecordRuns runs the fixture of the same name for each recorded run. To add one, make an empty file for it.
func TestRecordRuns(t *testing.T) {
	if !*update {
		t.Skip("give -update to record the runs anew")
	}
	files, err := filepath.Glob("internal/effect/testdata/runs/*.json.gz")
	if err != nil || len(files) == 0 {
		t.Fatalf("no recorded runs: %v", err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".json.gz")
		t.Run(name, func(t *testing.T) {
			var packed bytes.Buffer
			zipper := gzip.NewWriter(&packed)
			_, _ = zipper.Write(recordRun(t, name)) // A buffer takes any write.
			_ = zipper.Close()
			if err := os.WriteFile(file, packed.Bytes(), 0o644); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// recordRun returns a fixture's record as JSON, less its screenshots and what tells of this machine and this moment.
func recordRun(t *testing.T, name string) []byte {
	archive, err := txtar.ParseFile(filepath.Join(*sitesFolder, name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	takeMarks(archive)
	server := startBackend(t, string(txtar.Format(archive)))
	header := readHeader(t, strings.NewReplacer(server.placeholders()...).Replace(string(archive.Comment)))
	opts := header.Options
	if opts.Dir, opts.Site = server.Dir, "."; header.Backend {
		opts.Site = server.Options().Site
	}
	site, err := checks.Record(t.Context(), &opts)
	if err != nil {
		t.Fatal(err)
	}
	site.Began = time.Date(2030, time.January, 7, 10, 0, 0, 0, time.UTC)
	for _, tool := range site.Tools {
		for _, trials := range [][]record.Trial{tool.Trials, tool.Looks} {
			for index := range trials {
				trials[index].Pictures = record.Shots{}
			}
		}
	}
	data, err := json.Marshal(site)
	if err != nil {
		t.Fatal(err)
	}
	host := strings.TrimPrefix(record.OriginOf(site.URL), "http://")
	data = []byte(strings.NewReplacer(host, "127.0.0.1:8742", server.Dir, ".").Replace(string(data)))

	var saved record.Site
	if err := json.Unmarshal(data, &saved); err != nil {
		t.Fatal(err)
	}
	if got, want := findingsOf(rules.Judge(&saved, &opts, "")), findingsOf(rules.Judge(site, &opts, "")); !slices.Equal(got, want) {
		t.Fatalf("the saved run gives %q, and the live one %q", got, want)
	}
	return data
}
