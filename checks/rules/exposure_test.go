package rules

import (
	"testing"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

func signIn(f *fixture)     { f.page.SignIn = true }
func bareFolder(f *fixture) { f.site.Folder = true }
func listed(f *fixture)     { f.opts.NoTools = []string{"/login"} }

func framed(frame record.Frame) edit {
	frame.Src, frame.Origin = "https://ads.example/a.html", "https://ads.example"
	return func(f *fixture) { f.page.Frames = []record.Frame{frame, frame} }
}

func exposed(trusted bool) edit {
	return func(f *fixture) {
		f.tool.ExposedTo = []record.Audience{{Origin: "https://maps.example", Trusted: trusted}}
	}
}

// throws gives the page an uncaught error on each of its first lines.
func throws(messages ...string) edit {
	return func(f *fixture) {
		for i, message := range messages {
			f.page.Errors = append(f.page.Errors, record.PageError{Message: message, Place: record.Place{File: "app.js", Line: i + 1}})
		}
	}
}

var exposureExamples = []example{
	{"a page without tools", noTools, "missing-permissions-policy", "warning\na page without tools"},
	{"a sign-in page", all(noTools, signIn), "missing-permissions-policy", "error\na sign-in page"},
	{"a payment page", all(noTools, func(f *fixture) { f.page.Payment = true }), "missing-permissions-policy", "error\na payment page"},
	{"a folder without a header file", all(noTools, signIn, bareFolder), "missing-permissions-policy", "note\na sign-in page"},
	{"a folder with one", all(noTools, bareFolder, func(f *fixture) { f.site.HeaderFile = true }), "missing-permissions-policy", "\n/login.html\n  Permissions-Policy: tools=()"},
	{"a listed page, with tools", all(noTools, listed, bareFolder, func(f *fixture) { f.page.HasTools = true }), "missing-permissions-policy", "error\na no-tools page"},
	{"the header is sent", all(noTools, signIn, listed, func(f *fixture) { f.page.ToolsAllowed = false }), "", ""},
	{"a sign-in page with tools", signIn, "", ""},

	{"a frame with allow", framed(record.Frame{AllowsTools: true}), "iframe-can-register", `trusted-origins: ["https://ads.example"]`},
	{"a frame without", framed(record.Frame{}), "", ""},
	{"a trusted frame", framed(record.Frame{AllowsTools: true, Trusted: true}), "", ""},
	{"exposed", exposed(false), "exposed-cross-origin", "https://maps.example"},
	{"exposed to a trusted origin", exposed(true), "", ""},
	{"another site's script", func(f *fixture) { f.tool.ForeignScript = "https://cdn.example/w.js" }, "third-party-tool", `["https://cdn.example"]`},
	{"no fallback", func(f *fixture) { f.page.ErrorWithoutAPI = &record.PageError{Message: "TypeError: x"} }, "no-fallback", "TypeError: x"},
	{"an error during the load", throws("ReferenceError: ga is not defined"), "page-error", "warning\nthrows while it loads\nReferenceError: ga"},
	{"an error without a message", throws(""), "page-error", "an uncaught error"},
	{"many errors", throws("a", "b", "c", "d"), "page-error page-error page-error", ""},
}

func TestExposureRules(t *testing.T) { run(t, exposureExamples) }

func TestPageFindingsTakeTheNearestPlace(t *testing.T) {
	report := newFixture(framed(record.Frame{AllowsTools: true, Place: record.Place{File: "ad.html", Line: 4}}),
		func(f *fixture) { f.page.ErrorWithoutAPI = &record.PageError{} }).judge()
	equal(t, "the frame's file", report.Findings[0].Place.File, "ad.html")
	equal(t, "the file of an error without a place", report.Findings[1].Place.File, "index.html")
	equal(t, "tool", report.Findings[0].Tool, -1)
}

func TestPageMatches(t *testing.T) {
	s := &scene{opts: &options.Options{Base: "/app/"}}
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"/login", "/login?next=/", true},
		{"login", "/login/index.html", true},
		{"/login.html", "/app/login", true},
		{"/checkout/*", "/checkout/a/b", true},
		{"*/pay/*/done", "/a/pay/7/done", true},
		{"/#/cart", "/#/cart", true},
		{"/sessão", "/sess%C3%A3o", true},
		{"/", "/index.html", true},
		{"/login", "/login-help", false},
		{"/checkout/*", "/checkouts", false},
		{"/", "/login", false},
	} {
		equal(t, c.pattern+" on "+c.path, s.pageMatches(c.pattern, c.path), c.want)
	}
}
