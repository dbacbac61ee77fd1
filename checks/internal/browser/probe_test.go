package browser

import (
	"strings"
	"testing"

	"github.com/org/webmcp-check/checks/record"
)

func TestWhichScriptsMayComeFromAnArgument(t *testing.T) {
	function := func(body string) string { return "(function anonymous(input\n) {\n" + body + "\n})" }
	validator := strings.Repeat(`if (typeof input["sum"] !== "string") issues.push("sum");`, 4)
	for _, test := range []struct {
		name, script, text string
		want               bool
	}{
		{"rewritten and evaluated", "18*2", "price x 2", true},
		{"rewritten into a function", function(`"use strict"; return (18*2)`), "price x 2", true},
		{"within a long function", function(validator + "price x 2"), "price x 2", true},
		{"a validator", function(validator), "price x 2", false},
		{"a test of whether compiling is allowed", function(""), "price x 2", false},
		{"an empty argument", "18*2", "", false},
		{"a probe that was rewritten", "ZQ7PROBE(6*7)", record.ProbeCall, true},
		{"a probe that left no trace", "globalThis", record.ProbeCall, false},
	} {
		if got := mayComeFrom(test.script, []string{test.text}); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}
