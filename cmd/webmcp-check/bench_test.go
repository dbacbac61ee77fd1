package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/org/webmcp-check/checks"
	"github.com/org/webmcp-check/checks/options"
)

const kitPage = "../../kit/pagina"

// contender is a command to time. Its output must hold proof, so that a run that broke off is not taken for a fast one.
type contender struct {
	name, proof string
	dir         string
	env         []string
	args        []string
}

func (c contender) run(b *testing.B) (elapsed time.Duration, peakMB float64) {
	b.Helper()
	command := exec.Command(c.args[0], c.args[1:]...)
	command.Dir, command.Env = c.dir, append(os.Environ(), c.env...)
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	started := time.Now()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	ended, peak := make(chan struct{}), make(chan float64)
	go func() { peak <- watchPeak(command.Process.Pid, ended) }()
	_ = command.Wait()
	elapsed = time.Since(started)
	close(ended)
	if !strings.Contains(output.String(), c.proof) {
		b.Fatalf("%s did not print %q:\n%s", c.name, c.proof, output.String())
	}
	return elapsed, <-peak
}

// watchPeak samples a process's own high-water mark, on Linux. The figure that wait gives includes its children.
func watchPeak(pid int, ended <-chan struct{}) (megabytes float64) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if _, rest, found := strings.Cut(string(status), "VmHWM:"); found {
			var kilobytes float64
			_, _ = fmt.Sscan(rest, &kilobytes)
			megabytes = max(megabytes, kilobytes/1024)
		}
		select {
		case <-ended:
			return megabytes
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// race runs two commands in turn, after a warm-up of each, and reports their median times and the first's over the second's.
func race(b *testing.B, first, second contender) {
	b.Helper()
	var times [2][]time.Duration
	var peak float64
	first.run(b)
	second.run(b)
	for b.Loop() {
		for index, c := range []contender{first, second} {
			elapsed, megabytes := c.run(b)
			times[index] = append(times[index], elapsed)
			if filepath.Base(c.args[0]) == "webmcp-check" {
				peak = max(peak, megabytes)
			}
		}
	}
	var medians [2]float64
	for index := range times {
		slices.Sort(times[index])
		medians[index] = times[index][len(times[index])/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medians[0], first.name+"-s")
	b.ReportMetric(medians[1], second.name+"-s")
	b.ReportMetric(medians[0]/medians[1], "ratio")
	b.ReportMetric(peak, "peak-MB")
}

func writeSite(b *testing.B, files map[string]string) string {
	b.Helper()
	dir := b.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

// shelves is a script with a reader, and a deleting tool that asks, for each shelf from first up to end.
func shelves(first, end int) string {
	return fmt.Sprintf(`<!doctype html><script type="module">
const inputSchema = { type: 'object', properties: {}, additionalProperties: false };
for (let n = %d; n < %d; n++) {
  const books = [{ id: 'b-' + n }];
  document.modelContext?.registerTool({ name: 'list_shelf_' + n, description: 'Lists the books on one shelf.', inputSchema,
    annotations: { readOnlyHint: true }, execute: () => ({ books }) });
  document.modelContext?.registerTool({ name: 'delete_shelf_' + n, description: 'Deletes the books on one shelf.', inputSchema,
    annotations: { consequentialHint: true }, execute: () => ({ deleted: confirm('Delete them?') && books.splice(0).length > 0 }) });
}
</script>`, first, end)
}

func BenchmarkSpeed(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "webmcp-check")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	browser, _, err := checks.FindBrowser(b.Context(), options.Options{})
	if err != nil {
		b.Fatal(err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(kitPage)))
	defer server.Close()
	var asRoot []string
	if os.Geteuid() == 0 {
		asRoot = []string{"--no-sandbox"}
	}
	load := contender{name: "load", proof: "AG-1", args: slices.Concat([]string{browser, "--headless", "--dump-dom"}, asRoot, []string{server.URL})}
	check := func(name, proof string, args ...string) contender {
		return contender{name: name, proof: proof, args: append([]string{binary}, args...)}
	}
	battery := check("battery", "RESULTADO: 3 falhas", kitPage)
	sized := func(name string, tools int, files map[string]string) contender {
		c := check(name, fmt.Sprintf("%d of %d tools verified", tools, tools), ".")
		c.dir = writeSite(b, files)
		return c
	}

	b.Run("battery", func(b *testing.B) { race(b, battery, load) })
	b.Run("list", func(b *testing.B) { race(b, check("list", "5 ferramentas", "list", kitPage), load) })
	b.Run("call", func(b *testing.B) {
		race(b, check("call", `"agendado":true`, "call", "--site", kitPage, "--confirm", "agendar_mentoria"), load)
	})
	b.Run("exposure", func(b *testing.B) { race(b, check("exposure", "7/7", "exposure"), load) })
	b.Run("action", func(b *testing.B) {
		action := check("action", "RESULTADO: 3 falhas", "action")
		action.dir = b.TempDir()
		if err := os.CopyFS(filepath.Join(action.dir, "pagina"), os.DirFS(kitPage)); err != nil {
			b.Fatal(err)
		}
		action.env = []string{"GITHUB_WORKSPACE=" + action.dir, "INPUT_UPLOAD=false"}
		race(b, action, load)
	})
	b.Run("lighthouse", func(b *testing.B) { race(b, lighthouse(b, browser, server.URL, asRoot), battery) })
	b.Run("tools", func(b *testing.B) {
		race(b, sized("200", 200, map[string]string{"index.html": shelves(0, 100)}), sized("20", 20, map[string]string{"index.html": shelves(0, 10)}))
	})
	b.Run("pages", func(b *testing.B) {
		pages := func(count int) map[string]string {
			files := map[string]string{"index.html": shelves(0, 1)}
			for n := 1; n < count; n++ {
				files["index.html"] += fmt.Sprintf(`<a href="%d.html">Shelf</a>`, n)
				files[fmt.Sprint(n, ".html")] = shelves(n, n+1)
			}
			return files
		}
		race(b, sized("100", 200, pages(100)), sized("10", 20, pages(10)))
	})
}

// lighthouse runs only Lighthouse's three WebMCP audits, from the folder that `make bench` installs it in.
func lighthouse(b *testing.B, browser, address string, flags []string) contender {
	b.Helper()
	modules := os.Getenv("LIGHTHOUSE_MODULES")
	if modules == "" {
		b.Fatal("LIGHTHOUSE_MODULES is not set: run this with make bench")
	}
	return contender{name: "lighthouse", proof: "cancelar_agendamento", env: []string{"CHROME_PATH=" + browser}, args: []string{
		filepath.Join(modules, "node", "bin", "node"), filepath.Join(modules, "lighthouse", "cli", "index.js"),
		address, "--quiet", "--output=json", "--no-enable-error-reporting",
		"--only-audits=webmcp-registered-tools,webmcp-form-coverage,webmcp-schema-validity",
		"--chrome-flags=" + strings.Join(append(flags, "--headless", "--enable-features=WebMCP"), " "),
	}}
}
