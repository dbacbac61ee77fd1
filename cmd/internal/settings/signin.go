package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/org/webmcp-check/checks/options"
)

// variablePrefix limits what a config can type into a page: a pull request can edit the config, and must not
// reach the job's other secrets.
const variablePrefix = "WEBMCP_"

func (l *loader) readSetupStep(n node) error {
	var step options.SetupStep
	var value *node
	keys := readers{"value": func(n node) error { value = &n; return nil }}
	for _, action := range []options.SetupAction{options.Click, options.Fill, options.Press, options.WaitFor} {
		keys[string(action)] = func(n node) error {
			if step.Action != "" {
				return n.errorf("the step already has %s; start each step with its own dash", step.Action)
			}
			if step.Action = action; action == options.Fill && n.Kind == yaml.MappingNode {
				return n.errorf(`expected a selector, as in {fill: "#email", value: ana@example.com}`)
			}
			return into(&step.Target, nil)(n)
		}
	}
	switch err := n.fields(keys); {
	case err != nil:
		return err
	case step.Action == "":
		return n.errorf("the step has no action; use one of: click, fill, press, wait-for")
	case step.Action != options.Fill && value != nil:
		return value.errorf("only fill takes a value; remove it")
	case step.Action == options.Fill && (value == nil || value.Kind != yaml.ScalarNode || value.isNull()):
		return n.errorf("fill needs the text to type; add `value:` with the text in quotes")
	case value != nil:
		if step.Value, err = l.expand(value.Value); err != nil {
			return value.wrap(err)
		}
	}
	l.Options.Setup = append(l.Options.Setup, step)
	return nil
}

// expand replaces ${WEBMCP_NAME} and $WEBMCP_NAME. Any other dollar sign is text, but for ${…}, which is refused.
func (l *loader) expand(text string) (string, error) {
	var err error
	reference := regexp.MustCompile(`\$\{[^}]*\}?|\$` + variablePrefix + `\w+`)
	expanded := reference.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.Trim(match, "${}")
		if !strings.HasPrefix(name, variablePrefix) {
			err = cmp.Or(err, fmt.Errorf("only variables named %s* can be used; put the value in one, and write ${%[1]sNAME}", variablePrefix))
			return ""
		}
		value := l.getenv(name)
		if value == "" {
			err = cmp.Or(err, fmt.Errorf("the variable %s is not set; export it, or add it to the step's `env:`", name))
		}
		if isTypedSecret(name, value) {
			l.Options.Secrets = append(l.Options.Secrets, value)
		}
		return value
	})
	return expanded, err
}

func (l *loader) readStorageState(n node) error {
	if n.isNull() {
		return nil
	}
	name, err := n.text()
	if err != nil {
		return err
	}
	name = within(filepath.Dir(n.file), name)
	data, err := readText(l.Path(name), name)
	if errors.Is(err, fs.ErrNotExist) {
		return n.errorf("%w; save one with `npx playwright open --save-storage=%s URL`", err, name)
	}
	if err != nil {
		return n.wrap(err)
	}
	state, err := parseStorageState(data, name)
	l.Options.StorageStateFile, l.Options.StorageState = name, state
	l.Options.Secrets = append(l.Options.Secrets, storedSecrets(state)...)
	if err != nil {
		return err
	}
	l.UnloadedState = unloadedParts(data, state)
	if l.ExpiredCookies, err = expiredCookies(state, time.Now()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func parseStorageState(data []byte, name string) (options.StorageState, error) {
	const shape = `Playwright's storage state, as {"cookies": […], "origins": […]}`
	var state options.StorageState
	if err := decodeJSON(data, name, shape, &state); err != nil {
		return state, err
	}
	if state.Cookies == nil && state.Origins == nil {
		return state, fmt.Errorf("%s has neither cookies nor origins; it must hold %s", name, shape)
	}
	if err := settleCookies(state.Cookies); err != nil {
		return state, fmt.Errorf("%s: %w", name, err)
	}
	for i := range state.Origins {
		origin, err := parseOrigin(state.Origins[i].Origin)
		if err != nil {
			return state, fmt.Errorf("%s: %w", name, err)
		}
		state.Origins[i].Origin = origin
	}
	return state, nil
}
