package checks_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A wider run: go test ./checks -run Property -timeout 1h -seed 7 -cases 120 -failures DIR.
var (
	propertySeed   = flag.Uint64("seed", 1, "the seed from which the property tests generate their sites")
	propertyCases  = flag.Int("cases", 0, "how many sites each property test generates; 0 is one of each kind")
	failuresFolder = flag.String("failures", "", "a folder in which the property tests leave each site that fails")
)

// generate makes a property's cases. Each depends on the seed and its index alone, so -run can pick one of them.
func generate[T any](t *testing.T, kinds int, draw func(index int, random *rand.Rand) T) []T {
	t.Helper()
	if testing.Short() {
		t.Skip("runs Chromium on generated sites")
	}
	count := *propertyCases
	if count == 0 {
		count = kinds
	}
	cases := make([]T, count)
	for index := range cases {
		cases[index] = draw(index, rand.New(rand.NewPCG(*propertySeed, uint64(index))))
	}
	return cases
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// fragments are the pieces of script that sites are generated from, by "GROUP/NAME".
type fragments []txtar.File

func readFragments(t *testing.T, file string) fragments {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

// names lists the fragments of a group.
func (f fragments) names(group string) (names []string) {
	for _, file := range f {
		if name, ok := strings.CutPrefix(file.Name, group+"/"); ok {
			names = append(names, name)
		}
	}
	return names
}

func (f fragments) text(group, name string) string {
	return string(f[slices.IndexFunc(f, func(file txtar.File) bool { return file.Name == group+"/"+name })].Data)
}

// failSite fails a generated case, and keeps its files if -failures asks for that.
func failSite(t *testing.T, dir string, site any, faults []string, report string) {
	t.Helper()
	note := fmt.Sprintf("%s\n\n%s with -seed %d: %+v\n\n%s\n", strings.Join(faults, "; "), t.Name(), *propertySeed, site, report)
	t.Error(note)
	if *failuresFolder == "" {
		return
	}
	kept := filepath.Join(*failuresFolder, fmt.Sprintf("seed%d-%s", *propertySeed, filepath.Base(t.Name())))
	if err := os.RemoveAll(kept); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(kept, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(kept, "NOTE.txt"), []byte(note), 0o644); err != nil {
		t.Fatal(err)
	}
}
