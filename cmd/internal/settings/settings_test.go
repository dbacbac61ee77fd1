package settings

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

type texts map[string]string

func (m texts) get(name string) string { return m[name] }

func folderWith(t *testing.T, files texts) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// load runs Load on flags, with --site for the argument.
func load(t *testing.T, files, env texts, args ...string) (Settings, error) {
	t.Helper()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	AddFlags(flags)
	AddFlags(flags, "site")
	if err := flags.Parse(args); err != nil {
		t.Fatal(err)
	}
	return Load(FromFlags(flags), folderWith(t, files), env.get)
}

func mustLoad(t *testing.T, files, env texts, args ...string) options.Options {
	t.Helper()
	s, err := load(t, files, env, args...)
	if err != nil {
		t.Fatal(err)
	}
	s.Options.Dir = ""
	return s.Options
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error: %v\nwant one with: %s", err, part)
	}
}

func TestFlags(t *testing.T) {
	got := mustLoad(t, nil, nil, "--site", "localhost:3000", "--start", "npm start", "--page", "/a,b", "--page", "/c", "--canary", "X",
		"--strict", "--pedantic", "--allow-writes", "--offline", "--shard", "2/4", "--lang", "PT", "--timeout", "90s",
		"--browser", "/b", "--base", "/app/", "--html", "r.html")
	same(t, got, options.Options{
		Site: "http://localhost:3000", Start: "npm start", Base: "/app/", Pages: []string{"/a,b", "/c"}, Canaries: []string{"X"},
		Strict: true, Pedantic: true, AllowWrites: true, Offline: true, Screenshots: true,
		Shard: options.Shard{Index: 2, Count: 4}, Lang: options.Portuguese, Timeout: 90 * time.Second, Browser: "/b",
	})
}

func TestPrecedence(t *testing.T) {
	files := texts{ConfigName: "site: file\ncanary: [F1, F2]\noffline: true\nconfirm: {dialog: .file, accept: .yes}"}
	env := texts{"PAGINA": "variable", "CANARIO": "V", "CONFIRMAR": ".variable"}
	pick := func(o options.Options) []any { return []any{o.Site, o.Canaries, o.Offline, o.Confirm} }
	same(t, pick(mustLoad(t, files, texts{"PAGINA": " "}, "--canary", "")),
		[]any{"file", []string{"F1", "F2"}, true, options.Confirm{Dialog: ".file", Accept: ".yes"}})
	same(t, pick(mustLoad(t, files, env)),
		[]any{"variable", []string{"V"}, true, options.Confirm{Dialog: ".variable", Accept: ".yes"}})
	same(t, pick(mustLoad(t, files, env, "--site", "flag", "--canary", "G", "--offline=false"))[:3],
		[]any{"flag", []string{"G"}, false})
}

func TestInputs(t *testing.T) {
	dir := folderWith(t, texts{"index.html": "", ConfigName: "pedantic: true\nfail-on: warning"})
	inputs := texts{"page": "/a\r\n\r\n  /b\n", "pedantic": "", "strict": "True", "token": "ghs_abc", "sarif": "not-an-input"}
	got, err := Load(FromInputs(inputs.get), dir, texts{}.get)
	same(t, err, nil)
	same(t, got, Settings{
		Options: options.Options{
			Dir: dir, Site: ".", Pages: []string{"/a", "/b"}, Strict: true, Pedantic: true, ConfigFile: ConfigName, Secrets: []string{"ghs_abc"},
		},
		FailOn: OnWarning, SARIF: ActionSARIF, BaselineFile: BaselineName, Upload: true, Token: "ghs_abc",
	})

	got, err = Load(FromInputs(texts{"strict": "ture", "sarif-file": "out.sarif"}.get), dir, texts{}.get)
	wantError(t, err, `input strict: unknown value "ture"; did you mean "true"?`)
	same(t, got.SARIF, "out.sarif")
}

func TestBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--shard 0/2":           `--shard: "0/2" is not a shard`,
		"--shard 3/2":           "I from 1 to N",
		"--timeout 30":          "with its unit",
		"--timeout -1s":         "positive",
		"--fail-on warn":        `did you mean "warning"?`,
		"--lang pt-BR":          `did you mean "pt"?`,
		"--lang fr":             "use one of: en, pt",
		"--base https://x.test": "give only the path",
		"--config none.yml":     "cannot read none.yml: no such file or directory; correct --config",
		"--start x":             "start needs the URL",
		"--start x --site dist": "start needs the URL",
	} {
		_, err := load(t, nil, nil, strings.Fields(args)...)
		wantError(t, err, want)
	}
}

func TestFindsSiteInOrder(t *testing.T) {
	files := texts{"dist/other.html": ""}
	for _, folder := range []string{".", "pagina", "kit/pagina", "public", "out", "build", "dist"} {
		files[folder+"/index.html"] = ""
		same(t, mustLoad(t, files, nil).Site, folder)
	}
}

func TestNoSiteGivesRemedy(t *testing.T) {
	_, err := load(t, nil, nil)
	wantError(t, err, "webmcp-check path/to/site")
	_, err = load(t, texts{"package.json": `{"scripts": {"build": "parcel build"}}`, "yarn.lock": ""}, nil)
	wantError(t, err, "yarn install && yarn run build")
	next := folderWith(t, texts{"package.json": `{"dependencies": {"next": "16"}, "scripts": {"build": "next build", "start": "next start -p 4000"}}`})
	_, err = Load(Given{Action: true}, next, texts{}.get)
	wantError(t, err, "run `npm install && npm run build` and add these lines under the step's `with:`")
	wantError(t, err, "site: http://localhost:4000\n  start: npm run start")
}

func TestCourseIsStrict(t *testing.T) {
	plain, course := texts{"p/index.html": ""}, texts{"p/index.html": "", "p/exemplos.json": ""}
	same(t, mustLoad(t, plain, nil, "--site", "p").Strict, false)
	same(t, mustLoad(t, plain, texts{"PAGINA": "p"}).Strict, true)
	same(t, mustLoad(t, plain, texts{"PAGINA": "q"}, "--site", "p").Strict, false)
	same(t, mustLoad(t, course, nil, "--site", "p/index.html").Strict, true)
	same(t, mustLoad(t, course, nil, "--site", "p", "--strict=false").Strict, false)
	course[ConfigName] = "strict: no"
	same(t, mustLoad(t, course, texts{"PAGINA": "p"}).Strict, false)
}

func TestExamplesYieldToConfig(t *testing.T) {
	got := mustLoad(t, texts{
		"index.html":    "",
		"exemplos.json": `{"_note": "x", "a": {"id": 1}, "b": {"id": 2}, "c": { "id": 3 }}`,
		ConfigName:      "tools:\n  a: {input: {id: 9}}\n  b: {after: a}",
	}, nil)
	same(t, got.Tools, map[string]options.Tool{
		"a": {Input: json.RawMessage(`{"id":9}`)},
		"b": {Input: json.RawMessage(`{"id":2}`), After: []string{"a"}},
		"c": {Input: json.RawMessage(`{"id":3}`)},
	})
}

func TestBadExamples(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": {},\n}": "exemplos.json:3: not valid JSON",
		"[]":               "exemplos.json:1: unexpected JSON value",
		`{"a": "x"}`:       `the arguments of "a" must be an object`,
		"{\"a\xe7\": {}}":  "exemplos.json is not UTF-8 text",
	} {
		_, err := load(t, texts{"index.html": "", "exemplos.json": text}, nil)
		wantError(t, err, want)
	}
}

func TestFailOn(t *testing.T) {
	for level, want := range map[rules.Level][]bool{rules.Error: {true, true, false}, rules.Warning: {false, true, false}, rules.Note: {false, false, false}} {
		report := &rules.Report{Findings: []rules.Finding{{Level: level}}}
		same(t, []bool{OnError.Fails(report), OnWarning.Fails(report), Never.Fails(report)}, want)
	}
}
