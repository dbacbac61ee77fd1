package project

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// planFor sets up a Next.js app whose package.json also has these members, beside these empty files.
func planFor(t *testing.T, members string, files ...string) (workflow, config string) {
	t.Helper()
	dir := t.TempDir()
	texts := map[string]string{
		"package.json": "\uFEFF{" + members + `"scripts": {"start": "next start"}, "dependencies": {"next": "16", "better-sqlite3": "12"}}`,
	}
	for _, name := range files {
		texts[name] = ""
	}
	for name, text := range texts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	plan, err := Scaffold(dir, "webmcp-check.yml", "")
	if err != nil {
		t.Fatal(err)
	}
	return plan.Files[0].Text, plan.Files[1].Text
}

func TestTheProjectsOwnManagerIsUsed(t *testing.T) {
	for _, c := range []struct {
		members        string
		files          []string
		manager, setup string
	}{
		{`"devEngines": {"packageManager": {"name": "pnpm", "version": "^12.0.0"}},`, nil, "pnpm", "corepack enable"},
		{`"devEngines": {"packageManager": {"name": "pnpm"}},`, []string{"package-lock.json"}, "pnpm", "--global pnpm@"},
		{`"devEngines": {"packageManager": [{"name": "bun", "version": "1"}, {"name": "npm"}]},`, nil, "bun", "setup-bun"},
		{`"devEngines": {"runtime": {"name": "node"}},`, []string{"bun.lock"}, "bun", "setup-bun"},
		{"", []string{"pnpm-workspace.yaml"}, "pnpm", "--global pnpm@"},
		{"", []string{"bunfig.toml"}, "bun", "setup-bun"},
		{"", []string{"bunfig.toml", "package-lock.json"}, "npm", "npm ci"},
		{`"packageManager": "npm@11.0.0",`, []string{"yarn.lock"}, "npm", "npm install"},
	} {
		workflow, config := planFor(t, c.members, c.files...)
		if !strings.Contains(config, "\nstart: "+c.manager+" run start\n") || !strings.Contains(workflow, c.setup) {
			t.Errorf("%s %v: want %s and %q in:\n%s\n%s", c.members, c.files, c.manager, c.setup, config, workflow)
		}
	}
}

func TestAServerIsInstalledWithTheImagesNode(t *testing.T) {
	dockerfile, err := os.ReadFile("../../../Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	version := regexp.MustCompile(`library/node:(\d+)`).FindSubmatch(dockerfile)[1]
	workflow, _ := planFor(t, "", ".nvmrc")
	if !strings.Contains(workflow, "node-version: "+string(version)+"\n") || strings.Contains(workflow, "node-version-file") {
		t.Errorf("the image has Node %s, and the workflow is:\n%s", version, workflow)
	}
}
