package action

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// By default actions/checkout leaves the token in a folder that the action's container mounts, where start could read it.
func TestExamplesKeepTheTokenFromStart(t *testing.T) {
	pages, err := filepath.Glob(repositoryRoot + "docs/*.md")
	must(t, err)
	checkout := regexp.MustCompile(`uses: actions/checkout@.*(\s+with:\s+\{?persist-credentials: false)?`)
	seen := 0
	for _, page := range append(pages, repositoryRoot+"README.md", repositoryRoot+"cmd/internal/project/workflow.tmpl") {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, step := range checkout.FindAllSubmatch(text, -1) {
			if seen++; step[1] == nil {
				t.Errorf("%s has a checkout without persist-credentials: false", page)
			}
		}
	}
	if seen == 0 {
		t.Error("no example has a checkout")
	}
}
