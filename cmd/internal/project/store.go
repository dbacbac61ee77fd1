package project

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Store is where a site's server keeps its data.
type Store struct {
	// Postgres is set for PostgreSQL, which the server is expected to find through DATABASE_URL.
	Postgres bool
	// File is the SQLite file, if its name was found.
	File string
	// Prepare holds the shell commands that make the tables and fill them, and Seed the one that fills them.
	Prepare []string
	Seed    string
}

// Setting returns the config's line that lets the check put the data back, or "".
func (s Store) Setting() string {
	switch {
	case s.Postgres:
		return "database: ${WEBMCP_DATABASE_URL}"
	case s.File != "":
		return "database: " + yamlText(s.File)
	case s.Seed != "":
		return "reset: " + yamlText(s.Seed)
	}
	return ""
}

// findStore takes each answer from the first of the parts that has one.
func findStore(parts []part) Store {
	var store Store
	command := func(scripts ...string) string {
		for _, p := range parts {
			if script := p.script(scripts...); script != "" {
				return inFolder(p.folder, p.run(script))
			}
		}
		return ""
	}
	store.Seed = command("db:seed", "seed")
	store.Prepare = slices.DeleteFunc([]string{command("db:migrate", "migrate", "db:push"), store.Seed},
		func(command string) bool { return command == "" })
	for _, p := range parts {
		prisma := option(strings.ReplaceAll(prismaSource(p.dir), "=", ":"), "provider")
		switch {
		case p.usesAny("pg", "postgres", "pg-promise", "@prisma/adapter-pg") || prisma == "postgresql":
			store.Postgres = true
			return store
		case p.usesAny("better-sqlite3", "sqlite3", "@libsql/client") || prisma == "sqlite":
			store.File = p.sqliteFile()
			return store
		}
	}
	return store
}

// prismaSource returns the datasource block of a Prisma schema, or "".
func prismaSource(dir string) string {
	return regexp.MustCompile(`datasource\s+\w+\s*\{[^}]*`).FindString(readText(dir, "prisma/schema.prisma"))
}

// sqliteFile returns the file that exists, else the one that the code names, from the project's folder.
func (p *part) sqliteFile() string {
	for _, pattern := range []string{"*.db", "*.sqlite", "*.sqlite3", "*/*.db", "*/*.sqlite", "*/*.sqlite3"} {
		if matches, _ := filepath.Glob(filepath.Join(p.dir, pattern)); len(matches) == 1 {
			name, _ := filepath.Rel(p.dir, matches[0])
			return filepath.Join(p.folder, name)
		}
	}
	code := p.source(p.script("db:seed", "seed"), "db", "database", "seed") + p.serverSource(p.serverScript())
	quotedFile := regexp.MustCompile(`['"](?:file:)?([\w.][\w./-]*\.(?:db|sqlite3?))['"]`)
	if match := quotedFile.FindStringSubmatch(code); match != nil {
		return filepath.Join(p.folder, match[1])
	}
	return ""
}
