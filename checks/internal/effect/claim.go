package effect

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

// Claim is what is said of a tool before it is called: by its hints, the config and its own words.
type Claim struct {
	lang.Intent
	name string
	// Declared is set when a hint or the config says that it is consequential, and Reversible when the config denies it.
	Declared, Reversible bool
	// Reader is set when its hint, or else its name, says that it only reads.
	Reader       bool
	hinted, form bool
}

// ClaimOf reads what is said of a tool.
func ClaimOf(tool *record.Tool) Claim {
	destructive := slices.ContainsFunc(tool.Annotations, func(m record.Member) bool { return m.Name == "destructiveHint" && m.Truthy })
	claim := Claim{
		Intent: lang.Of(tool.Name, tool.Description), name: tool.Name, Reversible: tool.Config.Reversible,
		hinted: tool.Hints.ReadOnly, form: tool.Form != nil,
	}
	claim.Declared = !claim.Reversible &&
		(tool.Hints.Consequential || destructive || tool.Config.Consequential || slices.Contains(tool.SourceHints, "consequentialHint"))
	claim.Reader = claim.hinted || claim.Class == lang.Read && !claim.Declared && claim.Stake == ""
	return claim
}

// Grave reports whether a change by the tool is expected to be consequential.
func (c Claim) Grave() bool { return !c.Reversible && (c.Declared || c.Stake != "") }

// Writes reports whether the tool is said to change something.
func (c Claim) Writes() bool { return !c.Reader && (c.Grave() || c.Phrase.Writes()) }

// Expectation returns what the person and the gate may expect of a call.
func (c Claim) Expectation() record.Expectation {
	return record.Expectation{
		Reads: c.Reader, Grave: c.Grave() || c.ServerStake != "" && !c.Reader,
		FormWrites: !c.Reader && (c.Grave() || c.form && c.Class != lang.Show),
	}
}

// With returns the claim for one call: the argument of a tool with several actions may name a consequential one.
func (c Claim) With(input json.RawMessage) Claim {
	var arguments map[string]json.RawMessage
	if c.Stake != "" || c.Holds || json.Unmarshal(input, &arguments) != nil {
		return c
	}
	for _, key := range slices.Sorted(maps.Keys(arguments)) {
		var action string
		if !lang.Split(key).Holds(lang.ActionField) || json.Unmarshal(arguments[key], &action) != nil {
			continue
		}
		if intent := lang.Of(action+" "+c.name, ""); intent.Named {
			c.Intent, c.Reader = intent, c.hinted
		}
	}
	return c
}

// working reports whether the tool's words say working state.
func (c Claim) working() bool { return c.Holds || c.Views }

func (c Claim) takesAway() bool { return c.Class == lang.Destroy || c.Class == lang.Remove }
