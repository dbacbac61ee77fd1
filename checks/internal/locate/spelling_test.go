package locate

import (
	"slices"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// decoys name the tool without defining it.
const decoys = `// name: 'renew_loan', description: '$D', execute() {}
/* registerTool({ name: 'renew_loan', description: '$D', execute }) */
type Names = { name: 'renew_loan'; description: string };
console.log('renew_loan', state);
unregisterTool('renew_loan', now);
callTool({ name: 'renew_loan', arguments: {} });
if (name === 'renew_loan') show();
const routes = [{ name: 'renew_loan_page', path: '/renew_loan' }];
`

// The site is an ignored build, so nothing but the text tells the definition from the rest.
func placeInSources(t *testing.T, sources files, tool record.Tool) record.Tool {
	t.Helper()
	sources["package.json"], sources[".gitignore"], sources["dist/index.html"] = "{}", "dist", "<p>"
	sources["src/a.ts"] = decoys
	dir, want := sources.write(t)
	tool = placeAll(t, serving(dir, "dist"), siteOf(nil, tool)).Tools[0]
	wantAt(t, tool.Place, want)
	return tool
}

func TestSpellings(t *testing.T) {
	for name, sources := range map[string]files{
		"value":                {"src/t.ts": "export const t = {\n«name: 'renew_loan' as const,\nexecute() {} }"},
		"after a wildcard":     {"src/t.tsx": "const hint = <p>Takes image/*</p>;\nadd({\n«name: 'renew_loan', execute })"},
		"quoted key":           {"src/t.js": "add({ \"description\": text,\n«\"name\": `renew_loan` })"},
		"next line":            {"src/t.js": "add({ name:\n«'renew_loan', execute })"},
		"choice":               {"src/t.js": "add({ execute,\n«name: late ? 'pay_fine' : 'renew_loan' })"},
		"class field":          {"src/t.ts": "class T {\n«readonly name: string = 'renew_loan';\nexecute() {} }"},
		"over its handler":     {"src/t.ts": "export function renew_loan() {}\nadd({\n«name: 'renew_loan', execute: renew_loan })"},
		"over a route":         {"src/r.ts": "[{ name: 'renew_loan', path: '/r' }]", "src/t.ts": "\n«useTool<In>('renew_loan', t('renew'), run)"},
		"argument":             {"src/t.js": "server.tool(\n«'renew_loan',\n{ description: '$D' }, run)"},
		"tuple":                {"src/t.js": "const off = ['renew_loan', 'pay'];\nconst on = [\n«['renew_loan', spec, run]]"},
		"key":                  {"src/t.js": "const icons = { renew_loan: 'clock' };\nconst tools = {\n«renew_loan: tool({\ndescription: text, execute }) }"},
		"method":               {"src/t.js": "expose({\n«async renew_loan(id) {} })"},
		"id":                   {"src/t.js": "const all = [{\n«id: 'renew_loan',\ndescription: '$D' }]"},
		"constant":             {"src/t.js": "const RENEW = 'renew_loan';\nadd({ name: PAY, execute });\nadd({\n«name: RENEW, description: t('renew'), execute })"},
		"constant elsewhere":   {"src/n.ts": "export enum N { Renew = 'renew_loan' }", "src/t.ts": "registerTool({ name: N.Pay, execute });\nregisterTool({\n«name: N.Renew, execute })"},
		"constant as argument": {"src/t.js": "const RENEW = 'renew_loan';\n«registerTool(RENEW, spec)"},
		"export":               {"src/t.ts": "import x from 'x';\n«export async function renew_loan() {}"},
		"export in camel case": {"src/t.ts": "renewLoan();\n«export const renewLoan = action(run)"},
		"template":             {"src/t.js": "registerTool({ name: `pay_${kind}`, execute });\nregisterTool({\n«name: `renew_${kind}`, execute })"},
		"concatenation":        {"src/t.js": "registerTool({ name: any, execute });\nregisterTool({\n«name: verb + '_loan', execute })"},
		"prefixed":             {"src/t.js": "registerTool({ name: 'fine', execute });\n«registerTool({ name: 'loan', execute })"},
		"by description":       {"src/t.js": "add({ name: f(1), description: 'Pays.' });\nadd({ description: '$D',\n«name: f(2) })"},
		"nameless":             {"src/t.js": "\n«run.tool = {\ndescription: '$D' }"},
		"route":                {"app/loan/route.ts": "export function POST() {}", "app/(api)/renew/[loan]/route.ts": "import x from 'x';\n«export async function POST() {}"},
		"file name":            {"src/tools/renew-loan.ts": "export type In = {};\n«export default make()"},
		"generic":              {"src/t.js": "for (const t of await load())\n«document.modelContext.registerTool(t)"},
		"not a type": {"src/t.ts": "interface T {\nname: string;\ninputSchema: S }\ntype U = { name: Name, execute: Run };\n" +
			"function f(t: { name?: Name, execute: Run }, u: { name: string, execute: Run }) {\n«add({ name: t.name, execute }) }"},
		"wrapped function": {"src/t.tsx": "«const renew_loan = useCallback(async () => {}, []);\nuseTools({ pay, renew_loan })"},
		"handed over":      {"src/t.tsx": "import { renew_loan } from 'loans';\n«useTools({ pay, renew_loan })"},
		"in scope": {"src/b.ts": "export function renew_loan() {}", "src/t.tsx": "const { renew_loan: old } = store;\n" +
			"«const { renew_loan } = useStore();\nfunction f() { const renew_loan = () => {} }\nuseTools({ renew_loan })"},
		"class method":         {"src/t.tsx": "class A extends B<P, S> { state = {};\n«renew_loan(p: P) {} }"},
		"class function":       {"src/t.tsx": "class A { state = {};\n«renew_loan = (p: P) => {} }"},
		"after a regexp":       {"src/t.js": "const r = /[/*'`]/;\n«add({ name: 'renew_loan', execute }) /* */"},
		"after JSX text":       {"src/t.jsx": "const A = () => <p>Don't :) see https://a.example {x}</p>;\n«add({ name: 'renew_loan', execute })"},
		"component":            {"src/t.tsx": "<input name=\"renew_loan\" />;\n<Tool onCall={() => a > b}\n«name=\"renew_loan\" />"},
		"script in a string":   {"src/t.tsx": "<Script>{`\n// name: 'renew_loan'\n«add({ name: 'renew_loan', description: '$D' })`}</Script>"},
		"inline script":        {"index.html": "<pre>add({ name: 'renew_loan', execute })</pre><!-- <script>add({ name: 'renew_loan', execute })</script> -->\n<script>\n«add({ name: 'renew_loan', execute })</script>"},
		"vue":                  {"src/T.vue": "<template><Title/><p>It's {{ n }}</p></template>\n<script setup lang=\"ts\">\n«add({ name: 'renew_loan', execute })</script>"},
		"svelte":               {"src/T.svelte": "{#if a}<p>it's</p>{/if}\n<script>\n«add({ name: 'renew_loan', execute })</script>"},
		"astro":                {"src/T.astro": "---\n«const t = { name: 'renew_loan', description: '$D' }\n---\n<p>"},
		"php":                  {"t.php": "<?php\n# 'name' => 'renew_loan'\n«$t = ['name' => 'renew_loan'];"},
		"python":               {"t.py": "# Tool(name='renew_loan')\n«Tool(name='renew_loan')"},
		"json":                 {"public/t.json": "[{\n«\"name\": \"renew_loan\", \"description\": \"$D\" }]"},
		"yaml":                 {"t.yaml": "# name: renew_loan\n«- name: renew_loan\n  description: $D"},
		"code over a manifest": {"t.json": `{"name": "renew_loan", "description": "$D", "inputSchema": {}}`, "src/t.js": "«registerTool('renew_loan', spec)"},
	} {
		t.Run(name, func(t *testing.T) { placeInSources(t, sources, renewLoan()) })
	}
}

func TestFormSpellings(t *testing.T) {
	for name, sources := range map[string]files{
		"attribute":       {"f.html": "<!-- <form toolname=\"renew_loan\"> -->\n<form action=//a.example\n«TOOLNAME='renew_loan'>"},
		"no quotes":       {"f.html": "<p>toolname=renew_loan</p>\n«<form toolname=renew_loan>"},
		"over a script":   {"a.js": "add({ name: 'renew_loan', execute })", "f.html": "«<form toolname=\"renew_loan\">"},
		"jsx":             {"src/F.tsx": "<form onSubmit={e => go(e)}\n«toolname={'renew_loan'}>"},
		"jsx spread":      {"src/F.tsx": "<form {...{\n«toolname: 'renew_loan' }}>"},
		"jsx computed":    {"src/F.tsx": "<form toolname={`pay_${k}`} />;\n«<form toolname={`renew_${k}`} />"},
		"jsx described":   {"src/F.tsx": "<form toolname={a} />;\n«<form toolname={b}\ntooldescription=\"$D\" />"},
		"vue":             {"src/F.vue": "<form :toolname=\"'pay_' + k\"></form>\n«<form :toolname=\"'renew_' + k\">"},
		"angular":         {"src/f.html": "<form\n«[attr.toolname]=\"'renew_loan'\">"},
		"angular inline":  {"src/f.ts": "@Component({ template: `<!-- <form toolname=\"renew_loan\"> -->\n«<form toolname=\"renew_loan\">` })"},
		"setAttribute":    {"src/f.js": "\n«form.setAttribute('toolname', 'renew_loan')"},
		"server template": {"f.njk": "{# <form toolname=\"renew_loan\"> #}\n«<form toolname=\"renew_{{ kind }}\">"},
	} {
		t.Run(name, func(t *testing.T) {
			tool := renewLoan()
			tool.Form = &record.Form{}
			placeInSources(t, sources, tool)
		})
	}
}

func TestSourceHints(t *testing.T) {
	for source, want := range map[string][]string{
		"«add({ name: 'renew_loan', annotations: { consequentialHint: true, readOnlyHint: false, 'idempotentHint': true } })": {"consequentialHint", "idempotentHint"},
		"«registerTool('renew_loan', { annotations: { consequentialHint: true } as const }, run)":                             {"consequentialHint"},
		"[{ name: 'pay', annotations: { consequentialHint: true } },\n«{ name: 'renew_loan', execute }]":                      nil,
		"«add({ name: 'renew_loan', execute() { add({ name: 'pay', annotations: { consequentialHint: true } }) } })":          nil,
		"«add({ name: 'renew_loan', annotations: { /* consequentialHint: true */ } })":                                        nil,
		"«add({ name: 'renew_loan', annotations: { consequentialHint: true && late } })":                                      nil,
		"«add({ name: 'renew_loan', annotations: { consequentialHint: true, ...more } })":                                     nil,
		"«add({ name: 'renew_loan', annotations: { consequentialHint: true }, ...more })":                                     nil,
		"«a ? { name: 'renew_loan', annotations: { consequentialHint: true } }\n: { name: 'renew_loan', annotations: {} }":    nil,
	} {
		if got := placeInSources(t, files{"src/t.ts": source}, renewLoan()).SourceHints; !slices.Equal(got, want) {
			t.Errorf("%s\nhas hints %q, want %q", source, got, want)
		}
	}
}
