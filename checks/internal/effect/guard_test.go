package effect

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/webmcp-check/checks/internal/diff"
	"github.com/org/webmcp-check/checks/record"
)

// covered reads a tool's execute, in which «» enclose what did not run and ‹› an inner function.
func covered(marked string) record.Function {
	function := record.Function{IsExecute: true}
	var source []byte
	var skipped, inner int
	for _, r := range marked {
		switch r {
		case '«':
			skipped = len(source)
		case '‹':
			inner = len(source)
		case '»':
			function.Skipped = append(function.Skipped, record.Span{From: skipped, To: len(source)})
		case '›':
			function.Inner = append(function.Inner, record.Span{From: inner, To: len(source)})
		default:
			source = append(source, string(r)...)
		}
	}
	function.Source = string(source)
	return function
}

type guardCase struct{ name, input, reply, unrun, marked string }

func guardCases(t testing.TB) (cases []guardCase) {
	archive, err := txtar.ParseFile("testdata/guards.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		lines := strings.SplitN(strings.TrimSpace(string(file.Data)), "\n", 4)
		value := func(line int) string {
			_, text, _ := strings.Cut(lines[line], ": ")
			return text
		}
		cases = append(cases, guardCase{file.Name, value(0), value(1), value(2), lines[3]})
	}
	return cases
}

func guardIn(function record.Function, input, reply string) *Unrun {
	return guardOf(&record.Trial{Input: json.RawMessage(input), Coverage: []record.Function{function}}, diff.Decode(reply))
}

func TestGuards(t *testing.T) {
	for _, c := range guardCases(t) {
		t.Run(c.name, func(t *testing.T) {
			got := ""
			if unrun := guardIn(covered(c.marked), c.input, c.reply); unrun != nil {
				got = strings.Join(strings.Fields(unrun.Text()), " ")
			}
			if !strings.HasPrefix(got, c.unrun) || c.unrun == "" && got != "" {
				t.Errorf("what never ran is %q, want it to start with %q", got, c.unrun)
			}
		})
	}
}

const guardedSource = "() => {\n  if (!user) return 'Sign in first';«\n  orders.pop();\n  return 'It is gone';\n»}"

func TestLinesThatNeverRan(t *testing.T) {
	if first, last := guardIn(covered(guardedSource), "{}", "Sign in first").Lines(); first != 2 || last != 3 {
		t.Errorf("they are %d to %d, want 2 to 3", first, last)
	}
}

func TestAHelpersGuardCountsOnlyIfItGaveTheReply(t *testing.T) {
	helper := covered(guardedSource)
	helper.IsExecute = false
	for reply, want := range map[string]bool{`{"note":"Sign in first"}`: true, "Open from nine": false} {
		if got := guardIn(helper, "{}", reply) != nil; got != want {
			t.Errorf("%s: stopped at a guard = %t", reply, got)
		}
	}
}

func FuzzGuardOf(f *testing.F) {
	for _, c := range guardCases(f) {
		f.Add(c.marked, c.input, c.reply, 0, 0)
	}
	f.Add("}) return `a ${ catch(){ «return» 'a b c d", "", "a b c d", -3, 900)
	f.Fuzz(func(t *testing.T, marked, input, reply string, from, to int) {
		function := covered(marked)
		function.Skipped = append(function.Skipped, record.Span{From: from, To: to})
		unrun := guardIn(function, input, reply)
		if unrun == nil {
			return
		}
		if first, last := unrun.Lines(); unrun.Text() == "" || first > last {
			t.Errorf("%v is no part of %q", unrun.Span, function.Source)
		}
	})
}
