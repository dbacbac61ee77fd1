package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/rules"
)

// FindConfig returns the name of the config file in dir, or "" when it has none.
func FindConfig(dir string) (string, error) {
	other := strings.TrimSuffix(ConfigName, "yml") + "yaml"
	names := slices.DeleteFunc([]string{ConfigName, other}, func(name string) bool { return !isFile(filepath.Join(dir, name)) })
	if len(names) > 1 {
		return "", fmt.Errorf("both %s and %s exist; keep one of them", filepath.Join(dir, ConfigName), other)
	}
	return cmp.Or(names...), nil
}

// readConfig reads the config that was named, else the working directory's, else the one in the folder to check.
func (l *loader) readConfig() error {
	for _, folder := range nonBlank([]string{".", l.siteFolder()}) {
		if l.Options.ConfigFile != "" {
			break
		}
		name, err := FindConfig(l.Path(folder))
		if err != nil {
			return err
		}
		l.Options.ConfigFile = within(folder, name)
	}
	name := l.Options.ConfigFile
	if name == "" {
		return nil
	}
	data, err := readText(l.Path(name), name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; correct %s, or leave it out", err, l.given.label("config"))
	}
	if err != nil {
		return err
	}
	return l.parseConfig(data)
}

func (l *loader) parseConfig(data []byte) error {
	root, err := parseYAML(data, l.Options.ConfigFile)
	if err != nil {
		return err
	}
	if err := root.pairs(refuseOutsiders); err != nil {
		return err
	}
	if err := root.fields(l.configKeys()); err != nil {
		return err
	}
	folder := filepath.Dir(l.Options.ConfigFile)
	if l.sources["site"] == fromFile && !isURL(l.Options.Site) {
		l.Options.Site = within(folder, l.Options.Site)
	}
	for name, command := range map[string]*string{"start": &l.Options.Start, "reset": &l.Options.Reset} {
		if l.sources[name] == fromFile && folder != "." {
			*command = "cd '" + strings.ReplaceAll(folder, "'", `'\''`) + "' && " + *command
		}
	}
	return nil
}

// refuseOutsiders explains the settings that a config may not hold: a pull request can edit that file.
func refuseOutsiders(key, _ node) error {
	for _, row := range Table() {
		if row.Name == key.Value && !row.Key {
			if !row.Input {
				return key.errorf("%s cannot be set in the config; give it as --%[1]s", row.Name)
			}
			if row.Flag {
				return key.errorf("%s cannot be set in the config; give it as --%[1]s, or in the action's step", row.Name)
			}
			return key.errorf("%s cannot be set in the config; give it as an input of the action", row.Name)
		}
	}
	return nil
}

// configKeys returns every top-level key of the config with its reader.
func (l *loader) configKeys() readers {
	o := &l.Options
	keys := readers{
		"storage-state":   l.readStorageState,
		"setup":           each(l.readSetupStep),
		"reads":           intoList(&o.Reads, parseRead),
		"trusted-origins": intoList(&o.TrustedOrigins, parseOrigin),
		"no-tools":        intoList(&o.NoTools, parsePath),
		"confirm":         l.readConfirm,
		"tools":           func(n node) error { return n.pairs(l.readTool) },
		"rules":           func(n node) error { return n.pairs(l.readRuleLevel) },
		"ignore":          each(l.readIgnore),
	}
	for _, row := range Table() {
		if row.Key {
			keys[row.Name] = func(n node) error { return l.readSetting(row, n) }
		}
	}
	return keys
}

// readSetting reads a key that is also a flag. A value that is overridden is checked all the same.
func (l *loader) readSetting(row Setting, n node) error {
	if n.isNull() {
		return nil
	}
	target := &Settings{}
	if l.sources[row.Name] == unset {
		target, l.sources[row.Name] = &l.Settings, fromFile
	}
	read := func(n node) error {
		value, err := n.text()
		if err != nil {
			return err
		}
		values := []string{value}
		if row.Kind == List {
			values = nonBlank(strings.Split(value, "\n"))
		}
		return n.wrap(row.apply(target, values))
	}
	if row.Kind == List {
		return each(read)(n)
	}
	return read(n)
}

func (l *loader) readConfirm(n node) error {
	confirm := &l.Options.Confirm
	var dialog string
	err := n.fields(readers{"dialog": into(&dialog, nil), "accept": into(&confirm.Accept, nil), "decline": into(&confirm.Decline, nil)})
	confirm.Dialog = cmp.Or(confirm.Dialog, dialog)
	return err
}

func (l *loader) readTool(name, n node) error {
	var tool options.Tool
	err := n.fields(readers{
		"input": func(n node) (err error) {
			if n.Kind != yaml.MappingNode {
				return n.errorf("expected the tool's arguments, as {id: a-1}")
			}
			tool.Input, err = n.toJSON()
			return err
		},
		"after":  intoList(&tool.After, nil),
		"effect": into(&tool.Effect, oneOf(string(options.Consequential), string(options.Reversible))),
		"skip":   into(&tool.Skip, parseReason),
	})
	l.setTool(name.Value, tool)
	return err
}

// parseReason refuses a boolean: `skip: false` must not skip a tool.
func parseReason(value string) (string, error) {
	if _, err := parseSwitch(value); err == nil {
		return "", fmt.Errorf("expected the reason in words, not %q; remove the key if it does not apply", value)
	}
	return value, nil
}

// RuleIDs returns the id of every rule.
func RuleIDs() []string {
	var ids []string
	for _, rule := range rules.All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// ParseRule returns the id of the rule that value names.
func ParseRule(value string) (string, error) {
	ids := RuleIDs()
	if id := strings.ToLower(value); slices.Contains(ids, id) {
		return id, nil
	}
	if nearest := Nearest(value, ids); nearest != "" {
		return "", fmt.Errorf("unknown rule %q; did you mean %q?", value, nearest)
	}
	return "", fmt.Errorf("unknown rule %q; `webmcp-check rules` lists them", value)
}

// parseLevel also takes what YAML 1.1 tools turn off into.
func parseLevel(value string) (string, error) {
	if on, err := parseSwitch(value); err == nil && !on {
		return "off", nil
	}
	return choose(value, []string{string(rules.Error), string(rules.Warning), string(rules.Note), "off"})
}

func (l *loader) readRuleLevel(key, n node) error {
	var rule, level string
	if err := cmp.Or(into(&rule, ParseRule)(key), into(&level, parseLevel)(n)); err != nil {
		return err
	}
	if l.Options.Rules == nil {
		l.Options.Rules = map[string]string{}
	}
	l.Options.Rules[rule] = level
	return nil
}

func (l *loader) readIgnore(n node) error {
	ignore := options.Ignore{Line: n.Line}
	err := n.fields(readers{
		"rule":   into(&ignore.Rule, ParseRule),
		"tool":   into(&ignore.Tool, nil),
		"page":   into(&ignore.Page, parsePath),
		"reason": into(&ignore.Reason, parseReason),
	})
	switch {
	case err != nil:
		return err
	case ignore.Rule == "":
		return n.errorf("the entry names no rule; add `rule:` with the id that the finding shows")
	case ignore.Reason == "":
		return n.errorf("the entry gives no reason; add `reason:` and say why the finding is acceptable")
	}
	l.Options.Ignore = append(l.Options.Ignore, ignore)
	return nil
}
