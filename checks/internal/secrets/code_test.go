package secrets

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

// redactedCode redacts a function that two trials hold, in which one part was skipped and is a function too.
func redactedCode(before, part, after string, values ...string) (first, second record.Function) {
	spans := []record.Span{{From: len(before), To: len(before + part)}}
	function := record.Function{Source: before + part + after, Skipped: spans, Inner: spans}
	trials := []record.Trial{{Coverage: []record.Function{function}}, {Coverage: []record.Function{function}}}
	Redact(&record.Site{Tools: []record.Tool{{Trials: trials}}}, values)
	return trials[0].Coverage[0], trials[1].Coverage[0]
}

func TestSpansFollowTheirCode(t *testing.T) {
	const twoLines = opaque + "\n" + opaque
	for _, c := range []struct{ name, secret, before, part, after, want string }{
		{"a long secret before", opaque, `if (k !== "` + opaque + `") return; `, "pay();", " }", `if (k !== "[redacted]") return; «pay();» }`},
		{"a short one before", "4711", "if (pin !== '4711') return; ", "pay();", "", "if (pin !== '[redacted]') return; «pay();»"},
		{"within and after", opaque, "a(); ", `pay("` + opaque + `");`, ` log("` + opaque + `")`, `a(); «pay("[redacted]");» log("[redacted]")`},
		{"across the start", opaque, "'" + opaque[:9], opaque[9:] + "'; pay()", "", "'[redacted]«'; pay()»"},
		{"on two lines", twoLines, "k = `" + twoLines + "`;\n", "pay();", "", "k = `[redacted]\n`;\n«pay();»"},
		{"a word that is also a method", "reset", "if (p !== 'reset') return; ", "form.reset();", "", "if (p !== '[redacted]') return; «form.reset();»"},
		{"none", opaque, "ação(); ", "pay();", "", "ação(); «pay();»"},
	} {
		first, second := redactedCode(c.before, c.part, c.after, c.secret)
		for _, function := range []record.Function{first, second} {
			for _, at := range []record.Span{function.Skipped[0], function.Inner[0]} {
				source := function.Source
				if got := source[:at.From] + "«" + source[at.From:at.To] + "»" + source[at.To:]; got != c.want {
					t.Errorf("%s: got %q, want %q", c.name, got, c.want)
				}
			}
		}
	}
}

func FuzzRedactCode(f *testing.F) {
	f.Add("k = '4711';\n", "pay('é4711')", ";", "4711")
	f.Add("'abcdefgh1é", "…", "", "abcdefgh1è")
	f.Fuzz(func(t *testing.T, before, part, after, secret string) {
		function, _ := redactedCode(before, part+`"`+opaque+`"`, after, secret, opaque)
		if at := function.Skipped[0]; at.From < 0 || at.From > at.To || at.To > len(function.Source) {
			t.Errorf("%v is no part of %q", at, function.Source)
		}
		if strings.Contains(function.Source, opaque) || strings.Count(function.Source, "\n") != strings.Count(before+part+after, "\n") {
			t.Errorf("the secret is still there, or lines have moved: %q", function.Source)
		}
	})
}
