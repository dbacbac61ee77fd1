package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const kitPage = "../../kit/pagina"

var kitSite = benchSite{args: []string{kitPage}, proofs: []string{"RESULTADO: 3 falhas"}}

func writeSite(b *testing.B, files map[string]string) string {
	b.Helper()
	dir := b.TempDir()
	for name, text := range files {
		must(b, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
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

// BenchmarkSpeed times each command on the kit, and how the battery grows with a site.
func BenchmarkSpeed(b *testing.B) {
	binary := buildChecker(b)
	kitAddress := serveFolder(b, kitPage)
	load := bareLoad(b, kitAddress, "AG-1")
	battery := binary.on("battery", kitSite)
	command := func(name, proof string, args ...string) contender {
		return binary.on(name, benchSite{args: append([]string{name}, args...), proofs: []string{proof}})
	}
	sized := func(name string, tools int, files map[string]string, flags ...string) contender {
		return binary.on(name, benchSite{dir: writeSite(b, files), args: append(flags, "."), proofs: []string{allVerified(tools)}})
	}
	onePage := func(tools int) map[string]string { return map[string]string{"index.html": shelves(0, tools/2)} }

	b.Run("battery", func(b *testing.B) { race(b, battery, load) })
	b.Run("list", func(b *testing.B) { race(b, command("list", "5 ferramentas", kitPage), load) })
	b.Run("call", func(b *testing.B) {
		race(b, command("call", `"agendado":true`, "--site", kitPage, "--confirm", "agendar_mentoria"), load)
	})
	b.Run("exposure", func(b *testing.B) { race(b, command("exposure", "7/7"), load) })
	b.Run("action", func(b *testing.B) {
		action := command("action", kitSite.proofs[0])
		action.dir = b.TempDir()
		must(b, os.CopyFS(filepath.Join(action.dir, "pagina"), os.DirFS(kitPage)))
		action.env = []string{"GITHUB_WORKSPACE=" + action.dir, "INPUT_UPLOAD=false"}
		race(b, action, load)
	})
	b.Run("lighthouse", func(b *testing.B) { race(b, lighthouse(b, kitAddress, "cancelar_agendamento"), battery) })
	b.Run("tools", func(b *testing.B) { race(b, sized("200", 200, onePage(200)), sized("20", 20, onePage(20))) })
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
	b.Run("shards", func(b *testing.B) {
		const tools, shards = 400, 4
		contenders := []contender{sized("whole", tools, onePage(tools))}
		for n := 1; n <= shards; n++ {
			contenders = append(contenders, sized("shard", tools/shards, onePage(tools), "--shard", fmt.Sprint(n, "/", shards)))
		}
		timings := measure(b, contenders...)
		slowest := slices.MaxFunc(timings[1:], func(x, y timing) int { return cmp.Compare(x.seconds, y.seconds) })
		reportRatio(b, slowest, timings[0])
	})
}
