package main

import (
	"bytes"
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// namedSite sets a site up only when its benchmark runs.
type namedSite struct {
	name  string
	start func(b *testing.B) benchSite
}

var ownSites = []namedSite{
	{"kit", func(*testing.B) benchSite { return kitSite }},
	{"bundled", bundledShop},
	{"dev", func(b *testing.B) benchSite { return shopOnVite(b, "dev") }},
	{"server", func(b *testing.B) benchSite { return startLibrary(b, noLatency).site }},
	{"latency", func(b *testing.B) benchSite { return startLibrary(b, slowAPI).site }},
}

// BenchmarkAgainst times the working tree against the commit AGAINST_REF, on the sites that the file AGAINST_SITES
// lists or else on our own.
func BenchmarkAgainst(b *testing.B) {
	ref := os.Getenv("AGAINST_REF")
	if ref == "" {
		b.Skip("run this with make bench-against")
	}
	sites := ownSites
	if file := os.Getenv("AGAINST_SITES"); file != "" {
		sites = readSites(b, file)
	}
	current, earlier := buildChecker(b), buildCommit(b, ref)

	var logSum, count float64
	for _, named := range sites {
		b.Run(named.name, func(b *testing.B) {
			site := named.start(b)
			// The builds may differ in their verdicts, so any result line will do, in either language.
			site.proofs = []string{"\nRESULT"}
			logSum += math.Log(race(b, current.on("current", site), earlier.on("earlier", site)))
			count++
		})
	}
	b.Run("geomean", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(math.Exp(logSum/count), "ratio")
		b.ReportMetric(count, "sites")
	})
}

func buildCommit(b *testing.B, ref string) checker {
	b.Helper()
	dir := b.TempDir()
	archive := filepath.Join(dir, "source.tar")
	runIn(b, "../..", "git", "archive", "--output", archive, ref)
	runIn(b, dir, "tar", "-xf", archive)
	return buildFrom(b, dir, "earlier")
}

// readSites reads a site from each line: the folder to run in, absolute or from the file's own, and then the arguments.
// Double quotes keep words together, and a line that starts with # is a comment:
//
//	../shop --offline dist
//	../blog --start "npm run dev" http://localhost:5173
func readSites(b *testing.B, file string) (sites []namedSite) {
	b.Helper()
	text, err := os.ReadFile(file)
	must(b, err)
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = ' ', '#', -1
	lines, err := reader.ReadAll()
	must(b, err)
	for _, words := range lines {
		if words = slices.DeleteFunc(words, func(word string) bool { return word == "" }); len(words) == 0 {
			continue
		}
		site := benchSite{dir: words[0], args: words[1:]}
		if !filepath.IsAbs(site.dir) {
			site.dir = filepath.Join(filepath.Dir(file), site.dir)
		}
		sites = append(sites, namedSite{filepath.Base(site.dir), func(*testing.B) benchSite { return site }})
	}
	if len(sites) == 0 {
		b.Fatalf("%s lists no site", file)
	}
	return sites
}
