package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestCachesOfPlaywrightAndPuppeteerAreSearched(t *testing.T) {
	const app = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"
	for name, c := range map[string]struct {
		variables map[string]string
		want      []string
	}{
		"Linux": {nil, []string{
			".cache/ms-playwright/chromium_headless_shell-1260/chrome-headless-shell-linux64/chrome-headless-shell",
			".cache/ms-playwright/chromium_headless_shell-999/chrome-headless-shell-linux64/chrome-headless-shell",
			".cache/puppeteer/chrome-headless-shell/linux-156.0.8078.159/chrome-headless-shell-linux64/chrome-headless-shell",
			".cache/puppeteer/chrome-headless-shell/linux-156.0.8078.73/chrome-headless-shell-linux64/chrome-headless-shell",
			".cache/ms-playwright/chromium-1260/chrome-linux64/chrome",
			".cache/puppeteer/chrome/linux-156.0.8078.73/chrome-linux64/chrome",
		}},
		"macOS": {nil, []string{
			"Library/Caches/ms-playwright/chromium-1260/chrome-mac-arm64/" + app,
			".cache/puppeteer/chrome/mac_arm-156.0.8078.73/chrome-mac-arm64/" + app,
		}},
		"moved": {map[string]string{"PLAYWRIGHT_BROWSERS_PATH": "a[1]", "XDG_CACHE_HOME": "b", "PUPPETEER_CACHE_DIR": "c"}, []string{
			"a[1]/chromium-1260/chrome-linux64/chrome",
			"b/ms-playwright/chromium-1260/chrome-linux64/chrome",
			"c/chrome/linux-156.0.8078.73/chrome-linux64/chrome",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			t.Setenv("HOME", home)
			for _, variable := range []string{"PLAYWRIGHT_BROWSERS_PATH", "XDG_CACHE_HOME", "PUPPETEER_CACHE_DIR"} {
				t.Setenv(variable, "")
				if folder := c.variables[variable]; folder != "" {
					t.Setenv(variable, filepath.Join(home, folder))
				}
			}
			for _, file := range c.want {
				if err := os.MkdirAll(filepath.Dir(filepath.Join(home, file)), 0o755); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(filepath.Join(home, file), nil, 0o755); err != nil {
					t.Fatal(err)
				}
			}
			found, err := candidates("")
			var got []string
			for _, path := range found {
				if cached, ok := strings.CutPrefix(path, home+"/"); ok {
					got = append(got, cached)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("found (%v):\n%s", err, strings.Join(got, "\n"))
			}
		})
	}
}
