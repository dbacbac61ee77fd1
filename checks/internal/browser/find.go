package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Remedy says how to get a browser that has WebMCP.
const Remedy = "Install Chromium 156 or later (Debian: apt-get install chromium-headless-shell; elsewhere: " +
	"npx @puppeteer/browsers install chrome-headless-shell@stable --path ~/.cache/webmcp-check), or name one with --browser."

// candidates lists the browsers to try, best first. The headless shell starts in a third of the time.
func candidates(named string) ([]string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return nil, fmt.Errorf("the browser %s cannot be run: %w. Give --browser the path of Chromium's executable", named, errors.Unwrap(err))
		}
		path, err = filepath.Abs(path)
		return []string{path}, err
	}
	home, _ := os.UserHomeDir()
	names := []string{"chromium-headless-shell", "chrome-headless-shell"}
	for _, pattern := range []string{"*/chrome-headless-shell", "*/*/*/chrome-headless-shell"} {
		cached, _ := filepath.Glob(filepath.Join(home, ".cache", "webmcp-check", pattern))
		slices.Reverse(cached)
		names = append(names, cached...)
	}
	names = append(names, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/usr/lib/chromium/chromium-headless-shell", "/usr/lib/chromium/chromium", "/opt/google/chrome/chrome")
	for _, folder := range []string{"/Applications", filepath.Join(home, "Applications")} {
		for _, app := range []string{"Google Chrome", "Chromium", "Google Chrome for Testing", "Google Chrome Canary"} {
			names = append(names, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
		}
	}
	var found []string
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			found = append(found, path)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no Chromium was found. %s", Remedy)
	}
	return found, nil
}
