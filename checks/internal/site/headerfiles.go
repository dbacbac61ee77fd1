package site

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// parseHeaders reads Netlify's and Cloudflare's _headers. As there, indentation carries no meaning.
func parseHeaders(text string) ([]headerRule, error) {
	var rules []headerRule
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		var err error
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '/' || strings.HasPrefix(line, "https://") || strings.HasPrefix(line, "http://"):
			var rule headerRule
			rule, err = parsePathLine(line)
			rules = append(rules, rule)
		default:
			var f field
			if f, err = parseFieldLine(line); err != nil {
				break
			}
			if len(rules) == 0 {
				err = errors.New("this header comes before any path; put a line such as /* above it")
				break
			}
			last := &rules[len(rules)-1]
			last.fields = append(last.fields, f)
		}
		if err != nil {
			return nil, &lineError{i + 1, err}
		}
	}
	return rules, nil
}

func parsePathLine(line string) (headerRule, error) {
	if words := strings.Fields(line); len(words) > 1 && strings.HasSuffix(words[1], ":") {
		return headerRule{}, errors.New("a path and a header share this line; move the header to the next line")
	}
	written := line
	if line[0] != '/' {
		// A rule for a named host is taken as one for this site; a host with a placeholder stands for previews.
		_, address, _ := strings.Cut(line, "://")
		host, rest, _ := strings.Cut(address, "/")
		if wildcard().MatchString(host) {
			return headerRule{pattern: written}, nil
		}
		line = "/" + rest
	}
	match, err := compilePattern(line)
	return headerRule{pattern: written, match: match}, err
}

func parseFieldLine(line string) (field, error) {
	if name, ok := strings.CutPrefix(line, "!"); ok {
		f, err := newField(name, "")
		f.detach = true
		return f, err
	}
	name, value, ok := strings.Cut(line, ":")
	if !ok {
		return field{}, fmt.Errorf("%.60q is neither a path nor a header; start a path with /, and write a header as Name: value", line)
	}
	return newField(name, value)
}

// parseCabecalhos reads {"/path": {"Header": "value"}}, in which keys that start with _ are comments.
func parseCabecalhos(text string) ([]headerRule, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	const shape = `write it as in {"/login.html": {"Permissions-Policy": "tools=()"}}`
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, errorAt(text, syntax.Offset, fmt.Errorf("this is not valid JSON (%w); %s", syntax, shape))
	}

	var rules []headerRule
	decoder := json.NewDecoder(strings.NewReader(text))
	err := eachMember(decoder, func(path string) error {
		match, err := compilePattern("/" + strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(path), "./"), "/"))
		if err != nil {
			return err
		}
		rule := headerRule{pattern: path, match: match}
		err = eachMember(decoder, func(name string) error {
			var value *string
			if decoder.Decode(&value) != nil || value == nil {
				return fmt.Errorf("the value of %.60q is not text in quotes", name)
			}
			f, err := newField(name, *value)
			rule.fields = append(rule.fields, f)
			return err
		})
		rules = append(rules, rule)
		return err
	})
	if errors.Is(err, errNoObject) {
		err = fmt.Errorf("%w; %s", err, shape)
	}
	if err != nil {
		return nil, errorAt(text, decoder.InputOffset(), err)
	}
	return rules, nil
}

var errNoObject = errors.New("an object in braces belongs here")

// eachMember walks the next object of valid JSON in the file's order. Member must consume the key's value.
func eachMember(decoder *json.Decoder, member func(key string) error) error {
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return errNoObject
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		if key, _ := token.(string); strings.HasPrefix(key, "_") {
			err = decoder.Decode(new(json.RawMessage))
		} else {
			err = member(key)
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}
