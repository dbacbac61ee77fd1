package locate

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// tool is a whole definition of the given name, as a page would register it.
func tool(name string) string {
	return fmt.Sprintf("document.modelContext.registerTool({ name: '%s', description: 'Does %[1]s.', execute() {} });\n", name)
}

func definitions(tb testing.TB, config Config, site *record.Site) []Definition {
	tb.Helper()
	found, err := Start(tb.Context(), config).Definitions(tb.Context(), site)
	must(tb, err)
	return found
}

func wantNames(tb testing.TB, found []Definition, want string) {
	tb.Helper()
	var names []string
	for _, d := range found {
		names = append(names, d.Tool.Name)
	}
	if got := strings.Join(names, " "); got != want {
		tb.Errorf("defined and not offered: %q, want %q", got, want)
	}
}

// inBuiltApp surveys a project whose build offered the given tools.
func inBuiltApp(t *testing.T, sources files, offered ...record.Tool) (found []Definition, marked string) {
	t.Helper()
	sources["package.json"], sources[".gitignore"], sources["dist/index.html"] = "{}", "dist", "<p>"
	dir, marked := sources.write(t)
	return definitions(t, serving(dir, "dist"), siteOf(nil, offered...)), marked
}

func TestDefinitionsByStructure(t *testing.T) {
	const uses = "import { all } from './t';\nall.forEach(t => navigator.modelContext.registerTool(t));"
	for name, sources := range map[string]files{
		"object":          {"t.js": "export default [{\n«name: 'pay', description: 'Pays.', async execute() {} }]"},
		"typed":           {"t.ts": "const t: Tool<In> = {\n«name: 'pay' as const, inputSchema, execute: (a: In): Out => run(a) } satisfies Tool"},
		"handler":         {"t.js": "«add({ name: 'pay', description: t('pay'), inputSchema, handler })"},
		"bare":            {"t.js": "«document.modelContext?.registerTool({ name: 'pay', description, ...rest })"},
		"hook":            {"t.tsx": "«useWebMCP({ name: 'pay', description: 'Pays.', handler: pay })"},
		"argument":        {"t.js": "registerTool(\n«'pay', { description: 'Pays.' }, async () => {})"},
		"class":           {"t.ts": "class Pay implements Tool {\n«readonly name = 'pay';\ndescription = 'Pays.';\nexecute() {} }"},
		"imported list":   {"main.js": uses, "t/index.js": "export * from './a.js'", "t/a.js": "«export const all = [{ name: 'pay', description: 'Pays.', handler }]"},
		"keyed":           {"main.js": uses, "t.js": "export const all = {\n«pay: { description: 'Pays.', inputSchema, execute } }"},
		"constant":        {"t.js": "const PAY = 'pay';\n«add({ name: PAY, description: 'Pays.', execute })"},
		"imported enum":   {"n.ts": "export enum N { Renew = 'renew', Pay = 'pay' }", "t.ts": "import { N } from './n';\n«add({ name: N.Pay, inputSchema, execute })"},
		"factory":         {"t.js": "const make = (name, description) => ({ name, description, execute });\n«make('pay', text)"},
		"shared factory":  {"f.ts": "export function make(app: App, id: string): Tool { return { name: id, inputSchema, execute } }", "t.ts": "«make(app, 'pay')"},
		"inline script":   {"a.html": "<script type=module>\n«" + tool("pay") + "</script>"},
		"svelte":          {"A.svelte": "<script lang=\"ts\">\n«" + tool("pay") + "</script>"},
		"row":             {"t.js": "document.modelContext; const PAY = { description: 'Pays.', parameters };\n«[['pay', PAY, pay]]"},
		"component":       {"T.tsx": "«<Tool name=\"pay\" description={text} onCall={pay} />;\n<Tool name=\"card\" description=\"Shown.\" />"},
		"in a closure":    {"t.js": "(() => {\n  // Tools of the shop.\n«" + tool("pay") + "})()"},
		"with more to it": {"t.js": "«[{ name: 'pay', icon: 'card', description: 'Pays.', inputSchema: {}, execute }]"},
	} {
		t.Run(name, func(t *testing.T) {
			found, want := inBuiltApp(t, sources)
			if wantNames(t, found, "pay"); len(found) == 1 {
				wantAt(t, found[0].Tool.Place, want)
			}
		})
	}
}

func TestDefinitionsOfForms(t *testing.T) {
	for name, sources := range map[string]files{
		"html":         {"f.html": "<form tooldescription=\"Pays &amp; goes.\"\n«toolname=\"pay-now\">"},
		"no quotes":    {"f.html": "«<form toolname=pay-now tooldescription='Pays & goes.'>"},
		"jsx":          {"F.tsx": "<form onSubmit={e => go(e)} tooldescription=\"Pays & goes.\"\n«toolname={'pay-now'}>"},
		"component":    {"F.tsx": "«<ToolForm toolName=\"pay-now\" toolDescription=\"Pays & goes.\" />"},
		"spread":       {"F.tsx": "«<form {...{ toolname: 'pay-now', tooldescription: 'Pays & goes.' }}>"},
		"vue":          {"F.vue": "<template>\n«<form :toolname=\"'pay-now'\" tooldescription=\"Pays & goes.\"></form></template>"},
		"angular":      {"f.html": "«<form [attr.toolname]=\"'pay-now'\" tooldescription=\"Pays & goes.\">"},
		"innerHTML":    {"f.js": "el.innerHTML = `<h1>${title}</h1><form id=\"${id}\"\n«toolname=\"pay-now\" tooldescription=\"Pays & goes.\">`"},
		"in its class": {"f.ts": "@Component({ template: `\n«<form toolname=\"pay-now\" tooldescription=\"Pays & goes.\">` })"},
	} {
		t.Run(name, func(t *testing.T) {
			found, want := inBuiltApp(t, sources)
			if wantNames(t, found, "pay-now"); len(found) != 1 {
				return
			}
			wantAt(t, found[0].Tool.Place, want)
			if got := found[0].Tool; got.Form == nil || got.Description != "Pays & goes." {
				t.Errorf("got form %v and description %q", got.Form, got.Description)
			}
		})
	}
}

func TestLookalikesAreNoDefinitions(t *testing.T) {
	const server = "import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';\n"
	for name, sources := range map[string]files{
		"mentions":       {"a.ts": strings.ReplaceAll(decoys, "renew_loan", "pay")},
		"types":          {"a.ts": "type A = { name: 'pay', description: string, execute: Run };\ninterface B { name: 'pay'; inputSchema: S; execute: Run }"},
		"not own":        {"a.test.js": tool("a"), "A.stories.tsx": tool("b"), "examples/a.js": tool("c"), "vendor/a.js": tool("d"), "a.md": tool("e")},
		"nested package": {"tools/cli/package.json": "{}", "tools/cli/a.js": tool("pay")},
		"stale build":    {"build/a.js": tool("a"), "public/a.min.js": tool("b"), "c.js": tool("c"), "c.ts": ""},
		"shown in html":  {"a.html": "<pre>" + tool("a") + "&lt;form toolname=\"b\"></pre><script type=\"text/plain\">" + tool("c") + "</script><textarea><form toolname=\"d\"></textarea>"},
		"shown in code":  {"A.tsx": "const sample = `" + tool("a") + "<form toolname=\"b\">`;\n<pre>{`<form toolname=\"c\">`}</pre>;\n<Call toolName=\"d\" />"},
		"escaped":        {"a.js": "el.innerHTML = `<pre>&lt;form toolname=\"a\"&gt;</pre><!-- <form toolname=\"b\"> -->`"},
		"mcp server":     {"s.js": server + "import './t.js';\nserver.registerTool('a', { description: 'Does a.', inputSchema }, run)", "t.js": "[{ name: 'b', description: 'Does b.', inputSchema, handler }]"},
		"server's part":  {"t.js": "export default server => server.registerTool('a', { description: 'Does a.', inputSchema }, run)"},
		"for a model":    {"a.js": "document.modelContext; ask({ tools: [{ name: 'a', description: 'Does a.', parameters: {} }] })"},
		"commands":       {"a.js": "[{ name: 'help', description: 'Shows help.', usage: 'help', execute }, { name: 'b', description: 'Does b.', handler }]"},
		"drawing tools":  {"a.js": "editor.registerTool('brush', Brush); setTool('pen', { description: 'A pen.' })"},
		"prompt":         {"a.js": "import 'webmcp'; useWebMCPPrompt({ name: 'a', description: 'Asks a.', get })"},
		"parameter":      {"a.js": "const name = 'shop';\nconst make = name => ({ name, description, execute })"},
		"hook's needs":   {"A.jsx": "useShopTools({ renew_loan, cart, user })"},
		"help panel":     {"a.jsx": "document.modelContext; const help = [{ name: 'renew_loan', description: '$D' }, { name: 'Tab', description: 'Moves on.' }]"},
	} {
		t.Run(name, func(t *testing.T) {
			sources["src/tools.js"] = "document.modelContext.registerTool({ name: 'renew_loan', description: '$D', execute })"
			found, _ := inBuiltApp(t, sources, renewLoan())
			wantNames(t, found, "")
		})
	}
}

func TestDefinitionsWrittenLikeAnOfferedTool(t *testing.T) {
	for name, sources := range map[string]files{
		"call":         {"a.js": "act('renew_loan', '$D', run); say('renew_loan', 'It is done.'); say('b', 'So is b.')", "b.js": "«act('pay', text, run)"},
		"table":        {"a.js": "const all = { renew_loan: '$D',\n«pay: 'Pays a fine.' }, labels = { ok: 'All right' }"},
		"rows":         {"a.js": "[['renew_loan', '$D', run],\n«['pay', 'Pays a fine.', run]]"},
		"list":         {"a.js": "[{ name: 'renew_loan', description: '$D', url },\n«{ name: 'pay', description: 'Pays a fine.', url }]"},
		"shape":        {"a.js": "export default { name: 'renew_loan', description: '$D', run }", "b.js": "«export default { name: 'pay', description: text, run }"},
		"manifest":     {"public/t.json": "[{ \"name\": \"renew_loan\", \"description\": \"$D\" },\n«{ \"name\": \"pay\", \"description\": \"Pays.\" }]"},
		"by functions": {"a.js": "useTools({ renew_loan })", "b.js": "useTools({\n«pay: payFine })"},
	} {
		t.Run(name, func(t *testing.T) {
			found, want := inBuiltApp(t, sources, renewLoan())
			if wantNames(t, found, "pay"); len(found) == 1 {
				wantAt(t, found[0].Tool.Place, want)
			}
		})
	}
}

func TestRenamedToolsAreNotMissing(t *testing.T) {
	found, _ := inBuiltApp(t, files{"a.js": tool("search") + tool("addItem") + tool("delete") + tool("delete_all") + tool("posts") +
		"add({ name: 'list', description: t('list'), execute }); add({ name: `read_${kind}`, description, execute })"},
		record.Tool{Name: "shop.search", Description: "[Shop] Does search."}, record.Tool{Name: "add_item", Description: "Does addItem."},
		record.Tool{Name: "delete_all", Description: "Does delete_all."}, record.Tool{Name: "shop_list", Description: "Lists."},
		record.Tool{Name: "read_posts", Description: "Reads the forum."})
	wantNames(t, found, "delete posts")
}

func TestWhoseCodeCounts(t *testing.T) {
	const offered = "add({ name: 'renew_loan', description: '$D', execute });\n"
	for name, c := range map[string]struct {
		folder, page, want string
		scripts            []string
		files              files
	}{
		"unlinked page": {".", "/", "a", nil, files{"index.html": "", "admin/index.html": "", "admin/a.js": tool("a")}},
		"one demo of several": {"demos", "/shop/", "a", nil, files{
			"demos/shop/index.html": "", "demos/shop/js/a.js": tool("a"), "demos/maze/index.html": "", "demos/maze/b.js": tool("b"),
		}},
		"gallery": {".", "/", "", nil, files{"index.html": "", "maze/index.html": "", "maze/README.md": "", "maze/b.js": tool("b")}},
		"static folder in a package": {"shop", "/", "a", nil, files{
			"package.json": "{}", "shop/index.html": "", "shop/a.js": tool("a"), "maze/b.js": tool("b"),
		}},
		"bundle in a public folder": {"public", "/", "a", []string{"/app.js"}, files{
			"package.json": "{}", ".gitignore": "app.js", "public/index.html": "", "public/app.js": "", "src/a.js": tool("a"),
		}},
		"static folder with a library": {"shop", "/", "a", []string{"/t.js", "/x.min.js"}, files{
			"package.json": "{}", "shop/index.html": "", "shop/t.js": offered + tool("a"), "shop/x.min.js": "", "maze/b.js": tool("b"),
		}},
		"loaded example": {".", "/", "a", []string{"/examples/a.js"}, files{"index.html": "", "examples/a.js": tool("a"), "examples/b.js": tool("b")}},
		"build alone":    {"dist", "/", "a", []string{"/a.js"}, files{"dist/index.html": "", "dist/a.js": offered + tool("a")}},
		"workspace": {"apps/shop/dist", "/", "a b", nil, files{
			"apps/shop/package.json": `{"dependencies": {"tools": "workspace:*", "sdk": "*"}}`, "apps/shop/dist/index.html": "", "apps/shop/a.ts": tool("a"),
			"packages/tools/package.json": `{"name": "tools"}`, "packages/tools/t.ts": offered + tool("b"),
			"packages/sdk/package.json": `{"name": "sdk"}`, "packages/sdk/t.ts": tool("c"),
			"apps/admin/package.json": `{"name": "admin"}`, "apps/admin/t.ts": tool("d"),
		}},
		"linked and bundled": {"shop/dist", "/", "b", []string{"/a.js"}, files{
			"shop/package.json": `{"dependencies": {"tools": "file:../tools"}}`, "shop/dist/index.html": "", "shop/dist/a.js": tool("b"),
			"tools/package.json": `{"name": "tools"}`, "tools/b.ts": tool("b"), "tools/c.ts": tool("c"),
		}},
		"built at the root": {"dist/apps/shop", "/", "a", nil, files{
			"package.json": "{}", "dist/apps/shop/index.html": "", "apps/shop/project.json": "{}", "apps/shop/a.ts": offered + tool("a"),
			"apps/admin/project.json": "{}", "apps/admin/b.ts": tool("b"),
		}},
		"by its URL": {"", "/", "a", nil, files{
			"package.json": "{}", "apps/shop/package.json": "{}", "apps/shop/t.ts": offered, "apps/shop/a.ts": tool("a"),
			"apps/admin/package.json": "{}", "apps/admin/b.ts": tool("b"),
		}},
		"by its URL, with linked tools": {"", "/", "a b", nil, files{
			"package.json": "{}", "shop/package.json": `{"dependencies": {"tools": "*"}}`, "shop/app/page.tsx": "", "shop/a.ts": tool("a"),
			"tools/package.json": `{"name": "tools"}`, "tools/t.ts": offered + tool("b"),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, _ := c.files.write(t)
			site := siteOf(c.scripts, renewLoan())
			site.Pages[0].URL, site.Tools[0].Page = origin+c.page, origin+c.page
			wantNames(t, definitions(t, serving(dir, c.folder), site), c.want)
		})
	}
}

func TestDefinitionsOfASiteByItsURL(t *testing.T) {
	const (
		bundle = `const e={name:"pay",description:"Pays the fine of a loan.",execute:()=>1},t={name:"Vue",description:"A view",handler:n};`
		start  = "import { start } from './start.js';\nstart(document.body);\n"
	)
	for name, c := range map[string]struct {
		served, names, place string
		files                files
	}{
		"another project":  {bundle, "pay", "package.json:1", files{"package.json": "{}", "app.js": start, "b.js": tool("b")}},
		"its own script":   {start, "b", "b.js:1", files{"package.json": "{}", "app.js": start, "b.js": tool("b")}},
		"its own bundle":   {bundle, "b pay", "b.js:1", files{"package.json": "{}", "src/t.ts": bundle, "b.js": tool("b")}},
		"nothing anywhere": {start, "", "", files{"package.json": "{}", "b.js": tool("b")}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, _ := c.files.write(t)
			found := definitions(t, Config{Dir: dir, Fetch: answering(files{"/app.js": c.served})}, siteOf([]string{"/app.js"}))
			if wantNames(t, found, c.names); len(found) > 0 {
				wantAt(t, found[0].Tool.Place, c.place)
			}
		})
	}
}

func TestWhatADefinitionHolds(t *testing.T) {
	const pay = `add({ name: 'pay', description: 'Pays the reader\'s ' + "fine.", annotations: { consequentialHint: true }, execute })`
	dir, _ := files{"index.html": "", "desk.html": "", "a.js": pay, "b.js": defines + pay}.write(t)
	site := siteOf(nil, renewLoan())
	site.Pages = append(site.Pages, record.Page{URL: origin + "/desk.html", Scripts: []string{origin + "/b.js"}})
	locator := Start(t.Context(), serving(dir, "."))
	found, err := locator.Definitions(t.Context(), site)
	must(t, err)
	if wantNames(t, found, "pay"); t.Failed() {
		return
	}
	got := found[0]
	wantAt(t, got.Tool.Place, "b.js:2")
	if got.Tool.Description != "Pays the reader's fine." || !slices.Equal(got.Tool.SourceHints, []string{"consequentialHint"}) ||
		got.Tool.Form != nil || !slices.Equal(got.Pages, []string{origin + "/desk.html"}) {
		t.Errorf("got %+v", got)
	}
	if !reflect.DeepEqual(site.Tools[0], renewLoan()) || site.Pages[0].Place.File != "" {
		t.Errorf("the site was changed: %+v", site)
	}

	got.Tool.Uncalled = record.Unreached
	site.Tools = append(site.Tools, got.Tool)
	found, err = locator.Definitions(t.Context(), site)
	must(t, err)
	wantNames(t, found, "")
}

func TestDefinitionsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, Config{Dir: t.TempDir()}).Definitions(ctx, siteOf(nil)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
