package browser

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Remedy says how to get a browser that has WebMCP.
var Remedy = "Install Chromium " + strconv.Itoa(oldestVersion) + " or later (Debian: apt-get install chromium-headless-shell; " +
	"elsewhere: npx @puppeteer/browsers install chrome-headless-shell@stable --path ~/.cache/webmcp-check), or name one with --browser."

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
	names = append(names, downloadedByOthers(home)...)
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

// downloadedByOthers lists the browsers in Playwright's and Puppeteer's caches: shells first, and the newest of each.
func downloadedByOthers(home string) []string {
	caches := []string{
		os.Getenv("PLAYWRIGHT_BROWSERS_PATH"),
		filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "ms-playwright"),
		filepath.Join(home, "Library", "Caches", "ms-playwright"),
		cmp.Or(os.Getenv("PUPPETEER_CACHE_DIR"), filepath.Join(home, ".cache", "puppeteer")),
	}
	// The browser starts in its profile, from where a relative path would lead nowhere.
	caches = slices.DeleteFunc(caches, func(cache string) bool { return !filepath.IsAbs(cache) })
	var paths []string
	for _, program := range []string{"chrome-headless-shell", "chrome", "*.app/Contents/MacOS/*"} {
		for _, cache := range caches {
			// Playwright has chromium-REVISION/PLATFORM, and Puppeteer chrome/PLATFORM-VERSION/PLATFORM.
			for _, folder := range []string{"chromium*/chrome-*/", "chrome*/*/chrome-*/"} {
				names, _ := fs.Glob(os.DirFS(cache), folder+program)
				slices.SortFunc(names, func(a, b string) int { return slices.Compare(numbersIn(a), numbersIn(b)) })
				for _, name := range slices.Backward(names) {
					paths = append(paths, filepath.Join(cache, name))
				}
			}
		}
	}
	return paths
}

func numbersIn(name string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsDigit(r) }) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	return numbers
}
