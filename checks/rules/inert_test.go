package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/org/webmcp-check/checks/record"
)

const hostile = "\n::error::x\x1b[2J ##[group]\u202E\xff"

// eachString visits the strings within value that are of type string itself, which leaves out the enumerations.
func eachString(value reflect.Value, seen map[any]bool, visit func(reflect.Value)) {
	switch value.Kind() {
	case reflect.String:
		if value.Type() == reflect.TypeFor[string]() {
			visit(value)
		}
	case reflect.Pointer:
		if !value.IsNil() && !seen[value.Interface()] {
			seen[value.Interface()] = true
			eachString(value.Elem(), seen, visit)
		}
	case reflect.Slice:
		for i := range value.Len() {
			eachString(value.Index(i), seen, visit)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			eachString(value.Field(i), seen, visit)
		}
	}
}

func checkInert(t *testing.T, report *Report) {
	t.Helper()
	for i := range report.Findings {
		f := &report.Findings[i]
		f.Steps, f.Fix = append(f.Steps, strings.Split(f.Fix, "\n")...), ""
	}
	eachString(reflect.ValueOf(report), map[any]bool{}, func(value reflect.Value) {
		equal(t, "text", value.String(), record.Inert(value.String()))
	})
}

func TestReportIsInertWhateverThePageSays(t *testing.T) {
	for _, e := range allExamples() {
		f := newFixture(e.edit)
		for _, root := range []any{&f.site, &f.conduct} {
			eachString(reflect.ValueOf(root), map[any]bool{}, func(value reflect.Value) { value.SetString(value.String() + hostile) })
		}
		f.site.Canaries, f.tool.Place.LineHash, f.page.Place.LineHash = nil, "", ""
		report := f.judge()
		for i := range report.Findings {
			finding := &report.Findings[i]
			finding.Place.LineHash = ""
			if strings.Contains(finding.Fix, "\n:") {
				t.Errorf("%s: page text starts a line of %q", e.name, finding.Fix)
			}
		}
		for i := range report.Tools {
			report.Tools[i].Place.LineHash = ""
		}
		checkInert(t, report)
	}
}

func TestSourceKeepsItsColumns(t *testing.T) {
	equal(t, "source", inertSource("\t'\\u\u202E\U000E0041😀 ::a ##[', name"), " '\\u\uFFFD\uFFFD\uFFFD😀 :\uFFFDa ##\uFFFD', name")
}

func FuzzJudge(f *testing.F) {
	for schema := range schemaFaults {
		f.Add(hostile, schema, `Found: [{"text":"a\"CANARIO-7f3a`)
	}
	for _, text := range slices.Concat(poisoned, honest) {
		f.Add(text, "{}", review)
	}
	f.Fuzz(func(t *testing.T, text, schema, reply string) {
		report := newFixture(says(text), takes(schema), replies(reply), annotated(yes(text)), func(f *fixture) {
			f.tool.Name, f.tool.Place.Source, f.opts.NoTools, f.page.Path = text, text, []string{schema}, reply
		}).judge()
		units := func(s string) int { return len(utf16.Encode([]rune(s))) }
		equal(t, "the source's width", units(report.Tools[0].Place.Source), units(text))
		checkInert(t, report)
	})
}
