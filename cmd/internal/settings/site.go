package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/org/webmcp-check/cmd/internal/project"
)

// usualFolders are searched, in order, for an index.html.
func usualFolders() []string {
	return []string{"dist", "build", "out", "public", "kit/pagina", "pagina", "."}
}

// FindSite returns the first of the usual folders under dir that has an index.html, or "".
func FindSite(dir string) string {
	for _, folder := range usualFolders() {
		if isFile(filepath.Join(dir, folder, "index.html")) {
			return folder
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// siteFolder returns the folder that is served, or "" for a URL.
func (l *loader) siteFolder() string {
	site := l.Options.Site
	switch {
	case site == "" || isURL(site):
		return ""
	case isFile(l.Path(site)):
		return filepath.Dir(site)
	}
	return site
}

// noSite explains what to do in a folder where no site was found.
func (l *loader) noSite() error {
	folders := usualFolders()
	cause := "no site found: there is no index.html here or in " + strings.Join(folders[:len(folders)-1], ", ")
	found, err := project.Detect(l.Options.Dir)
	if err != nil || (found.Build == "" && found.Serve == "") {
		return fmt.Errorf("%s.\nTo check another folder or a URL, %s", cause, l.howToNameSite("path/to/site"))
	}
	var remedies []string
	if found.Output != "" {
		remedies = append(remedies, "build it before the check:\n\n  "+found.Install+" && "+found.Build)
	}
	if found.Serve != "" {
		where := "to " + ConfigName
		if l.given.Action {
			where = "under the step's `with:`"
		}
		prepare := found.Install
		if found.Output == "" && found.Build != "" {
			prepare += " && " + found.Build
		}
		remedies = append(remedies, fmt.Sprintf("run `%s` and add these lines %s, so that the check starts it:\n\n  site: %s\n  start: %s",
			prepare, where, found.URL, found.Serve))
	}
	return errors.New(cause + ".\nThis looks like a project that is not built: " + strings.Join(remedies, "\n\nor "))
}
