package rules

import (
	"strings"
	"testing"
)

func TestHeadersFixNamesEachPathOfThePage(t *testing.T) {
	for _, c := range []struct{ path, file, want string }{
		{"/login.html?next=/", "dist/login.html", "/login /login.html"},
		{"/login", "dist/login.html", "/login /login.html"},
		{"/account/index.html", "account/index.html", "/account/ /account/index.html"},
		{"/account/", "account/index.html", "/account/"},
		{"/cart#top", "index.html", "/cart"},
	} {
		report := newFixture(noTools, bareFolder, func(f *fixture) { f.page.Path, f.page.Place.File = c.path, c.file }).judge()
		_, blocks, _ := strings.Cut(report.Findings[0].Fix+"\n", "\n")
		equal(t, c.path, strings.ReplaceAll(blocks, "\n  Permissions-Policy: tools=()\n", " "), c.want+" ")
	}
}
