package locate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// library makes a site with the given number of tools, in a repository with as many other files of about 2 kB.
func library(b *testing.B, tools, others int) (dir string, all []record.Tool) {
	b.Helper()
	var script strings.Builder
	for i := range tools {
		tool := record.Tool{Name: fmt.Sprint("renew_loan_", i), Description: fmt.Sprint(about, " Shelf ", i), Page: origin + "/"}
		fmt.Fprintf(&script, "registerTool({\n  name: '%s',\n  description: '%s',\n  execute: () => renew(%d),\n});\n", tool.Name, tool.Description, i)
		all = append(all, tool)
	}
	sources := files{"package.json": "{}", "web/index.html": "<p>", "web/tools.js": script.String()}
	filler := strings.Repeat("export function total(rows) { return rows.filter(row => row.name !== 'draft').length; } // Counts rows.\n", 20)
	for i := range others {
		sources[fmt.Sprintf("packages/p%d/src/m%d/f%d.ts", i/1000, i/25, i)] = filler
	}
	dir, _ = sources.write(b)
	track(b, dir)
	return dir, all
}

// run times Start and Place together, although a real run lists the repository while the browser works.
func run(b *testing.B, config Config, scripts []string, tools []record.Tool) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		wantAt(b, placeAll(b, config, siteOf(scripts, tools...)).Tools[0].Place, "web/tools.js:2")
	}
}

func BenchmarkSmallSite(b *testing.B) {
	dir, tools := library(b, 5, 20)
	run(b, serving(dir, "web"), []string{"/tools.js"}, tools)
}

func Benchmark50000Files(b *testing.B) {
	dir, tools := library(b, 200, 50_000)
	b.Run("loaded", func(b *testing.B) { run(b, serving(dir, "web"), []string{"/tools.js"}, tools) })
	b.Run("every file read", func(b *testing.B) { run(b, Config{Dir: dir}, []string{"/assets/index.js"}, tools) })
}

func BenchmarkDefinitions(b *testing.B) {
	dir, tools := library(b, 200, 50_000)
	// The folder at the top is served, so that all 50,000 files are the site's own.
	config, site := serving(dir, "."), siteOf([]string{"/web/tools.js"}, tools[1:]...)
	started := func() *Locator {
		locator := Start(b.Context(), config)
		must(b, locator.wait(b.Context()))
		return locator
	}
	survey := func(locator *Locator) {
		found, err := locator.Definitions(b.Context(), site)
		must(b, err)
		wantNames(b, found, tools[0].Name)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			locator := started()
			b.StartTimer()
			survey(locator)
		}
	})
	b.Run("again", func(b *testing.B) {
		locator := started()
		survey(locator)
		for b.Loop() {
			survey(locator)
		}
	})
}
