package settings

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/org/webmcp-check/checks/options"
)

const fullConfig = `site: http://localhost:5173
start: npm run dev
canary: pão
storage-state: auth.json
setup:
  - click: "#start"
  - {fill: "#password", value: "${WEBMCP_PASSWORD}"}
  - {fill: "#price", value: $5 in $WEBMCP_THEME}
  - press: Enter
  - wait-for: main
reads: ["post  /api/search"]
trusted-origins: [HTTPS://API.example.com:443/]
no-tools: [login, /checkout/*]
confirm: {dialog: .ask, accept: .yes, decline: .no}
tools:
  cancel_order:
    input: &order {id: 007, day: 2026-01-02, gift: no, rush: True, count: 2, note: a<b, more: [1.5, null]}
    after: [place_order]
    effect: Consequential
  refund: {input: *order, skip: Too slow}
rules: {personal-data-parameters: off, tool-error: false, no-fallback: Error}
ignore:
  - {rule: no-confirmation, tool: log_out, reason: Signing in again undoes it}
`

func loadFull(t *testing.T, save func(string) string) options.Options {
	t.Helper()
	return mustLoad(t, texts{
		ConfigName:  save(fullConfig),
		"auth.json": save(`{"cookies": [{"name": "sid", "value": "s3cr3t-9f8e", "domain": " Localhost"}],` + "\n" + `"origins": [{"origin": "http://localhost:5173/"}]}`),
	}, texts{"WEBMCP_PASSWORD": "hunter", "WEBMCP_THEME": "dark"})
}

func TestEveryKey(t *testing.T) {
	order := json.RawMessage(`{"count":2,"day":"2026-01-02","gift":"no","id":"007","more":[1.5,null],"note":"a<b","rush":true}`)
	same(t, loadFull(t, strings.Clone), options.Options{
		Site: "http://localhost:5173", Start: "npm run dev", Canaries: []string{"pão"},
		ConfigFile: ConfigName, StorageStateFile: "auth.json",
		StorageState: options.StorageState{
			Cookies: []options.Cookie{{Name: "sid", Value: "s3cr3t-9f8e", Domain: "localhost", Path: "/", Expires: -1}},
			Origins: []options.OriginStorage{{Origin: "http://localhost:5173"}},
		},
		Setup: []options.SetupStep{
			{Action: options.Click, Target: "#start"},
			{Action: options.Fill, Target: "#password", Value: "hunter"},
			{Action: options.Fill, Target: "#price", Value: "$5 in dark"},
			{Action: options.Press, Target: "Enter"},
			{Action: options.WaitFor, Target: "main"},
		},
		Reads: []string{"POST /api/search"}, TrustedOrigins: []string{"https://api.example.com"}, NoTools: []string{"/login", "/checkout/*"},
		Confirm: options.Confirm{Dialog: ".ask", Accept: ".yes", Decline: ".no"},
		Tools: map[string]options.Tool{
			"cancel_order": {Input: order, After: []string{"place_order"}, Effect: options.Consequential},
			"refund":       {Input: order, Skip: "Too slow"},
		},
		Rules:   map[string]string{"personal-data-parameters": "off", "tool-error": "off", "no-fallback": "error"},
		Ignore:  []options.Ignore{{Rule: "no-confirmation", Tool: "log_out", Reason: "Signing in again undoes it", Line: 23}},
		Secrets: []string{"s3cr3t-9f8e", "hunter"},
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"BOM":             func(text string) string { return "\uFEFF" + text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"no-break spaces": strings.NewReplacer(":\n  ", ":\n\u00a0\u00a0", "start: npm ", "start:\u00a0npm\u00a0").Replace,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
	} {
		t.Run(name, func(t *testing.T) { same(t, loadFull(t, save), loadFull(t, strings.Clone)) })
	}
}

func TestEmptyConfigs(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "---\n", "tools:\nignore:\nsite:\nstorage-state:\n---\n"} {
		same(t, mustLoad(t, texts{"index.html": "", ConfigName: text}, nil), options.Options{Site: ".", ConfigFile: ConfigName})
	}
}

func TestPathsStartAtTheConfig(t *testing.T) {
	files := texts{"web/a.yml": "site: dist\nstorage-state: ../s.json", "s.json": `{"cookies": []}`, "web/b.yml": "site: http://localhost:1\nstart: npm start"}
	got := mustLoad(t, files, nil, "--config", "web/a.yml")
	same(t, []string{got.Site, got.StorageStateFile}, []string{"web/dist", "s.json"})
	same(t, mustLoad(t, files, nil, "--config", "web/a.yml", "--site", "out").Site, "out")
	same(t, mustLoad(t, files, nil, "--config", "web/b.yml").Start, "cd 'web' && npm start")
	same(t, mustLoad(t, files, nil, "--config", "web/b.yml", "--site", "out").Start, "")
}

func TestFindsConfig(t *testing.T) {
	files := texts{"web/webmcp-check.yaml": ""}
	same(t, mustLoad(t, files, nil, "--site", "web").ConfigFile, "web/webmcp-check.yaml")
	files["webmcp-check.yaml"] = ""
	same(t, mustLoad(t, files, nil, "--site", "web").ConfigFile, "webmcp-check.yaml")
	files[ConfigName] = ""
	_, err := load(t, files, nil)
	wantError(t, err, "keep one of them")
}

func badConfigs() map[string]string {
	return map[string]string{
		"\nstrcit: true":                           `yml:2: unknown key "strcit"; did you mean "strict"?`,
		"allow_writes: true":                       `did you mean "allow-writes"?`,
		"pages: [/a]":                              `did you mean "page"?`,
		"tools:\n  a:\n    inptu: {}":              `yml:3: tools.a: unknown key "inptu"; did you mean "input"?`,
		"tools:\n  a: {effect: reversibel}":        `yml:2: tools.a.effect: unknown value "reversibel"; did you mean "reversible"?`,
		"tools: {a: {skip: false}}":                "expected the reason in words",
		"tools: {a: {input: [1]}}":                 "expected the tool's arguments",
		"rules:\n  no-confirmaton: off":            `yml:2: rules: unknown rule "no-confirmaton"; did you mean "no-confirmation"?`,
		"rules: {tool-error: warn}":                `did you mean "warning"?`,
		"ignore:\n  - rule: tool-error":            "yml:2: ignore: the entry gives no reason",
		"ignore: [{reason: It is fine}]":           "names no rule",
		"lang: es":                                 "yml:1: lang: unknown value",
		"site: [a, b]":                             "expected one value",
		"browser: /bin/sh":                         "browser cannot be set in the config; give it as --browser",
		"token: x":                                 "token cannot be set in the config",
		"strict: true\nstrict: false":              "yml:2: \"strict\" is already set on line 1",
		"strict:true":                              "with a space after each colon",
		"strict: true\n---\nlang: en":              "yml:3: a second document",
		"site: a\ntools:\n\ta: {}":                 "yml:3: not valid YAML",
		"reads: [/api/search]":                     "write its method and path",
		"trusted-origins: [api.example.com]":       "write the scheme",
		"trusted-origins: [https://a.test/v1]":     "write https://a.test",
		"setup:\n  - click: #start":                "put quotes around text that starts with #",
		"setup: [{click: a, press: b}]":            "its own dash",
		"setup: [{fill: a}]":                       "fill needs the text",
		"setup: [{click: a, value: b}]":            "only fill takes a value",
		"setup: [{fill: a, value: '${HOME}'}]":     "only variables named WEBMCP_*",
		"setup: [{fill: a, value: '${WEBMCP_X}'}]": "the variable WEBMCP_X is not set",
		"storage-state: none.json":                 "yml:1: storage-state: cannot read none.json",
		"tools: &a {x: {input: *a}}":               "an alias that repeats itself",
	}
}

func TestBadConfigs(t *testing.T) {
	for text, want := range badConfigs() {
		// The flag shows that a value is checked even when it is overridden.
		_, err := load(t, texts{"index.html": "", ConfigName: text}, texts{"HOME": "/home/x"}, "--lang", "en")
		wantError(t, err, want)
	}
}

func TestBadStorageStates(t *testing.T) {
	for text, want := range map[string]string{
		`[{"name": "sid"}]`:                    "must hold Playwright's storage state",
		`{"sid": "x"}`:                         "neither cookies nor origins",
		`{"cookies": [{"name": "sid"}]}`:       `the cookie "sid" has no domain`,
		`{"origins": [{"origin": "nowhere"}]}`: "is not an origin",
	} {
		_, err := parseStorageState([]byte(text), "auth.json")
		wantError(t, err, want)
	}
}

func TestOnlyCredentialsAreSecrets(t *testing.T) {
	same(t, storedSecrets(options.StorageState{
		Cookies: []options.Cookie{
			{Name: "theme", Value: "dark"}, {Name: "authenticated", Value: "true", HTTPOnly: true}, {Name: "seen", Value: "2026-01-02T10:00:00.000Z"},
			{Name: "app", Value: "s%3Aab12cd", HTTPOnly: true}, {Name: "x", Value: "9f8e7d6c5b4a39281706"}, {Name: "zone", Value: "America/Sao_Paulo"},
		},
		Origins: []options.OriginStorage{{LocalStorage: []options.Item{
			{Name: "author", Value: "Maria Aparecida"},
			{Name: "auth", Value: `{"access_token": "eyJhbGci.x1", "token_type": "bearer", "user": {"id": "123e4567-e89b-12d3-a456-426614174000"}}`},
			{Name: "orders", Value: `[{"id": "order-1001", "status": "pending"}]`},
		}}},
	}), []string{"9f8e7d6c5b4a39281706", "eyJhbGci.x1", "s%3Aab12cd", "s:ab12cd"})
	same(t, []bool{isTypedSecret("WEBMCP_PIN", "1234"), isTypedSecret("WEBMCP_X", "hunter2"), isTypedSecret("WEBMCP_USER", "tester")}, []bool{true, true, false})
}

func FuzzConfig(f *testing.F) {
	f.Add(strings.Replace(fullConfig, "storage-state", "base", 1))
	for text := range badConfigs() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "storage-state") {
			t.Skip("it would open whatever path the fuzzer writes")
		}
		l := newLoader(Given{}, "", func(string) string { return "value" })
		l.Options.ConfigFile = ConfigName
		if err := l.parseConfig([]byte(text)); err != nil {
			if !strings.HasPrefix(err.Error(), ConfigName+":") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for _, tool := range l.Options.Tools {
			wantObject(t, tool.Input)
		}
	})
}

func wantObject(t *testing.T, input json.RawMessage) {
	t.Helper()
	if input != nil && (!json.Valid(input) || input[0] != '{') {
		t.Errorf("the input is not a JSON object: %s", input)
	}
}

func FuzzExamples(f *testing.F) {
	f.Add(`{"_": 1, "a": {"b": [1]}}`)
	f.Add(`{"a": null,}`)
	f.Fuzz(func(t *testing.T, text string) {
		examples, _ := parseExamples([]byte(text), examplesName)
		for _, input := range examples {
			wantObject(t, input)
		}
	})
}

func FuzzStorageState(f *testing.F) {
	f.Add(`{"cookies": [{"name": "sid", "value": "a%20b1234567", "domain": "x"}], "origins": [{"origin": "http://x", "localStorage": [{"name": "t", "value": "[\"x\"]"}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		state, _ := parseStorageState([]byte(text), "auth.json")
		for _, secret := range storedSecrets(state) {
			if len(secret) < 6 {
				t.Errorf("%q is too short to redact", secret)
			}
		}
	})
}
