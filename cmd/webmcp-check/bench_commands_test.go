package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

const checkerName = "webmcp-check"

// checker is the path of a build of the command.
type checker string

// benchSite says where and with which arguments a site is checked, and what a whole run prints.
type benchSite struct {
	dir          string
	args, proofs []string
}

func allVerified(tools int) string { return fmt.Sprintf("-- %d of %d tools verified", tools, tools) }

// onlyFailure proves that all the tools were verified, and that the one with the planted fault failed.
func onlyFailure(faulty string, tools int) []string {
	return []string{allVerified(tools), "FAIL  " + faulty, "RESULT: 1 failure"}
}

func (c checker) on(name string, site benchSite) contender {
	return contender{name: name, proofs: site.proofs, dir: site.dir, args: append([]string{string(c)}, site.args...)}
}

func buildChecker(b *testing.B) checker {
	b.Helper()
	return buildFrom(b, "../..", checkerName)
}

func buildFrom(b *testing.B, repository, name string) checker {
	b.Helper()
	binary := filepath.Join(b.TempDir(), name)
	runIn(b, repository, "go", "build", "-o", binary, "./cmd/webmcp-check")
	return checker(binary)
}

// bareLoad only loads a page.
func bareLoad(b *testing.B, address, proof string) contender {
	b.Helper()
	browser, flags := headlessBrowser(b)
	return contender{name: "load", proofs: []string{proof}, args: slices.Concat([]string{browser, "--dump-dom"}, flags, []string{address})}
}

// lighthouse runs only Lighthouse's three WebMCP audits, which must list the tool.
func lighthouse(b *testing.B, address, tool string) contender {
	b.Helper()
	modules := fromMake(b, "LIGHTHOUSE_MODULES")
	browser, flags := headlessBrowser(b)
	return contender{name: "lighthouse", proofs: []string{tool}, env: []string{"CHROME_PATH=" + browser}, args: []string{
		filepath.Join(modules, "node", "bin", "node"), filepath.Join(modules, "lighthouse", "cli", "index.js"),
		address, "--quiet", "--output=json", "--no-enable-error-reporting",
		"--only-audits=webmcp-registered-tools,webmcp-form-coverage,webmcp-schema-validity",
		"--chrome-flags=" + strings.Join(append(flags, "--enable-features=WebMCP"), " "),
	}}
}

func headlessBrowser(b *testing.B) (path string, flags []string) {
	b.Helper()
	path, _, err := checks.FindBrowser(b.Context(), options.Options{})
	must(b, err)
	if os.Geteuid() == 0 {
		flags = []string{"--no-sandbox"}
	}
	return path, append(flags, "--headless")
}

// copyFolder makes a project of an application. In place, the checker would take its sources for this repository's test data.
func copyFolder(b *testing.B, source string) string {
	b.Helper()
	dir := b.TempDir()
	must(b, os.CopyFS(dir, os.DirFS(source)))
	return dir
}

func serveFolder(b *testing.B, dir string) (address string) {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	b.Cleanup(server.Close)
	return server.URL
}

// fromMake returns the variable in which make names a folder that it has installed.
func fromMake(b *testing.B, variable string) string {
	b.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		b.Fatalf("%s is not set: run this with make", variable)
	}
	return dir
}

func runIn(b *testing.B, dir, name string, args ...string) {
	b.Helper()
	command := exec.Command(name, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", command, err, output)
	}
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
