package settings

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Given holds the settings that the user gave as flags or as inputs of the action, unchecked.
type Given struct {
	// Values are by the name of their setting. Only a list has several.
	Values map[string][]string
	// Action is set when they are inputs, which have other defaults and are named otherwise in messages.
	Action bool
	// Baseline says what the command does with a baseline.
	Baseline BaselineUse
}

// Set gives a setting its values. Blank ones are dropped, and a setting without any stays unset.
func (g *Given) Set(name string, values ...string) {
	if values = nonBlank(values); len(values) == 0 {
		return
	}
	if g.Values == nil {
		g.Values = map[string][]string{}
	}
	g.Values[name] = values
}

func nonBlank(values []string) []string {
	var kept []string
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}

// FromInputs reads the action's inputs through a function that returns one by its name.
func FromInputs(input func(name string) string) Given {
	given := Given{Action: true, Baseline: ReadsBaseline}
	for _, row := range Table() {
		switch {
		case !row.Input:
		case row.Kind == List:
			given.Set(row.Name, strings.Split(input(row.Name), "\n")...)
		default:
			given.Set(row.Name, input(row.Name))
		}
	}
	return given
}

// AddFlags defines the named settings as flags or, with no names, every setting that is a flag.
// The flags take any value: Load checks them.
func AddFlags(flags *pflag.FlagSet, names ...string) {
	for _, row := range Table() {
		if (names == nil && !row.Flag) || (names != nil && !slices.Contains(names, row.Name)) {
			continue
		}
		help := row.Help
		if row.Kind == List {
			help += "; repeatable"
		}
		flag := flags.VarPF(&flagValue{row: row}, row.Name, "", help)
		if row.Kind == Switch {
			flag.NoOptDefVal = "true"
		}
	}
}

// FromFlags reads the flags that AddFlags defined, once they are parsed.
func FromFlags(flags *pflag.FlagSet) Given {
	var given Given
	flags.Visit(func(flag *pflag.Flag) {
		if value, ok := flag.Value.(*flagValue); ok {
			given.Set(flag.Name, value.values...)
		}
	})
	return given
}

// flagValue keeps what was typed for a flag.
type flagValue struct {
	row    Setting
	values []string
}

func (v *flagValue) String() string { return strings.Join(v.values, ",") }

func (v *flagValue) Set(value string) error {
	if v.row.Kind != List {
		v.values = nil
	}
	v.values = append(v.values, value)
	return nil
}

// Type is what pflag prints after the flag's name; it prints nothing for "bool".
func (v *flagValue) Type() string {
	if v.row.Kind == Switch {
		return "bool"
	}
	return v.row.Placeholder
}

// label names a setting as the user gave it.
func (g *Given) label(name string) string {
	if g.Action {
		return "input " + name
	}
	return "--" + name
}
