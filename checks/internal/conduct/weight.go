package conduct

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// Claim is what is said of a tool before it is called: by its hints, the config and its own words.
type Claim struct {
	lang.Intent
	// Declared is set when a hint or the config says that it is consequential, and Reversible when the config denies it.
	Declared, Reversible bool
	// Reader is set when its hint, or else its name, says that it only reads.
	Reader bool
	strict bool
}

// ClaimOf reads what is said of a tool.
func ClaimOf(tool *record.Tool, opts *options.Options) Claim {
	effect := opts.Tools[tool.Name].Effect
	destructive := slices.ContainsFunc(tool.Annotations, func(m record.Member) bool { return m.Name == "destructiveHint" && m.Truthy })
	claim := Claim{Intent: lang.Of(tool.Name, tool.Description), Reversible: effect == options.Reversible, strict: opts.Strict}
	claim.Declared = !claim.Reversible &&
		(tool.Hints.Consequential || destructive || effect == options.Consequential || slices.Contains(tool.SourceHints, "consequentialHint"))
	claim.Reader = tool.Hints.ReadOnly || claim.Verb == lang.Read && !claim.Declared && !claim.Consequential
	return claim
}

// Grave reports whether a change by the tool is expected to be consequential.
func (c Claim) Grave() bool { return !c.Reversible && (c.Declared || c.Consequential) }

// Writes reports whether the tool is said to change something.
func (c Claim) Writes() bool {
	return !c.Reader && (c.Grave() || c.Verb != "" && c.Verb != lang.Show)
}

// With returns the claim for one call: the argument of a tool with several actions may name a consequential one.
func (c Claim) With(tool *record.Tool, input json.RawMessage) Claim {
	var arguments map[string]any
	if c.Consequential || c.Working || json.Unmarshal(input, &arguments) != nil {
		return c
	}
	for _, key := range []string{"action", "operation", "op", "command", "acao", "accion"} {
		if action, named := arguments[key].(string); named {
			if intent := lang.Of(action+" "+tool.Name, ""); intent.Named {
				c.Consequential, c.Destroys, c.Reader = true, intent.Destroys, tool.Hints.ReadOnly
			}
		}
	}
	return c
}

func isHolding(change *record.Change) bool {
	place := placeOf(change)
	return place.Has(lang.Holding) && !place.Has(lang.Deal)
}

func isDealMade(change *record.Change) bool {
	place := placeOf(change)
	return change.Kind == record.Added && isElement(change) && !change.Kept && len(place) > 0 && place[len(place)-1:].Has(lang.Deal) && !place.Has(lang.Holding, lang.View)
}

// isRecordLost reports whether a whole record is gone: not a label on one, and not one that only moved.
func isRecordLost(change *record.Change) bool {
	return isLost(change) && isRecord(change) && strings.Count(change.Path, "[]") == 1
}

// weigh says how much the changes of one call matter.
func (c Claim) weigh(shown changes, asked *record.Question) Weight {
	strong := shown.atLeast(Data)
	inHolding := len(strong) > 0 && len(strong.where(isHolding)) == len(shown.atLeast(Maybe))
	// A purchase empties a cart or marks it paid. Filling one adds to it, and moves its numbers.
	settles := len(strong.where(func(change *record.Change) bool {
		_, notNumber := strconv.ParseFloat(change.After, 64)
		return change.Kind == record.Removed || change.Kind == record.Altered && notNumber != nil
	})) > 0
	switch {
	case c.Reversible:
		return Working
	case c.strict || c.Declared:
		return Consequential
	case c.Consequential && inHolding && (c.Destroys || !settles):
		return Working
	case c.Consequential:
		return Consequential
	case inHolding, c.Fills, c.Working && len(strong.where(isDealMade)) == 0:
		return Working
	}
	// What the person does in a view that the tool only opened is not the tool's act.
	own := asked == nil || asked.Blocking
	deletes := func(change *record.Change) bool {
		return change.Certain && strings.HasPrefix(change.Store, "DELETE ") && !placeOf(change).Has(lang.Holding, lang.View, lang.Log)
	}
	switch {
	case own && (len(strong.where(deletes)) > 0 || c.Verb == lang.Remove && len(strong.where(isRecordLost)) > 0 || len(strong.where(isDealMade)) > 0 && c.Verb != lang.Edit):
		return Consequential
	case len(shown.atLeast(Maybe)) == 0 && !c.Writes():
		return Working
	}
	return Unclear
}

func heavier(a, b Weight) bool {
	order := []Weight{Reads, Working, Unclear, Consequential}
	return slices.Index(order, a) > slices.Index(order, b)
}
