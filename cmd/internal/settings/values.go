package settings

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/org/webmcp-check/checks/options"
)

func text[T ~string](field func(*Settings) *T) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		*field(s) = T(value)
		return nil
	}
}

func item(field func(*Settings) *[]string) func(*Settings, string) error {
	return func(s *Settings, value string) error {
		*field(s) = append(*field(s), value)
		return nil
	}
}

func toggle(field func(*Settings) *bool) func(*Settings, string) error {
	return func(s *Settings, value string) (err error) {
		*field(s), err = parseSwitch(value)
		return err
	}
}

func parseSwitch(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("unknown value %q; %s", value, Suggest(value, []string{"true", "false"}))
}

func setSite(s *Settings, value string) error {
	s.Options.Site = value
	if ok, _ := regexp.MatchString(`^(localhost|127\.0\.0\.1|\[::1\]):\d+(/|$)`, value); ok {
		s.Options.Site = "http://" + value
	}
	return nil
}

func setBase(s *Settings, value string) error {
	if strings.Contains(value, "://") || strings.ContainsAny(value, "?#") {
		return fmt.Errorf("%q is not a path; give only the path, as /my-repo/", value)
	}
	s.Options.Base = value
	return nil
}

func setShard(s *Settings, value string) error {
	first, second, _ := strings.Cut(value, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(first))
	count, countErr := strconv.Atoi(strings.TrimSpace(second))
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return fmt.Errorf("%q is not a shard; write I/N with I from 1 to N, as 2/4", value)
	}
	s.Options.Shard = options.Shard{Index: index, Count: count}
	return nil
}

func setTimeout(s *Settings, value string) error {
	timeout, err := time.ParseDuration(strings.ToLower(value))
	if err != nil || timeout <= 0 {
		return fmt.Errorf("%q is not a duration; write a positive number with its unit, as 90s (default 10m)", value)
	}
	s.Options.Timeout = timeout
	return nil
}

// isURL tells a site that is reached over the network from one on disk.
func isURL(site string) bool { return strings.Contains(site, "://") }

// parseOrigin returns an origin as browsers write it.
func parseOrigin(value string) (string, error) {
	address, err := url.Parse(strings.ToLower(value))
	if err != nil || address.Hostname() == "" || strings.Contains(address.Host, "*") ||
		!slices.Contains([]string{"http", "https", "ws", "wss"}, address.Scheme) {
		return "", fmt.Errorf("%q is not an origin; write the scheme and the whole host, as https://api.example.com", value)
	}
	if strings.Trim(address.Path, "/") != "" || address.RawQuery != "" || address.User != nil {
		return "", fmt.Errorf("%q is more than an origin; write %s://%s", address.Redacted(), address.Scheme, address.Host)
	}
	defaultPort := ":80"
	if address.Scheme == "https" || address.Scheme == "wss" {
		defaultPort = ":443"
	}
	return address.Scheme + "://" + strings.TrimSuffix(address.Host, defaultPort), nil
}

// parseRead returns an operation as "METHOD ADDRESS" or "METHOD ADDRESS NAME".
func parseRead(value string) (string, error) {
	words := strings.Fields(value)
	isAddress := func(word string) bool { return word[0] == '/' || word[0] == '*' || isURL(word) }
	if len(words) < 2 || len(words) > 3 || !isAddress(words[1]) {
		return "", fmt.Errorf(`%q is not a request; write its method and path, as "POST /api/search", `+
			`and then the operation's name if it has one, as "POST /rpc reports.revenue"`, value)
	}
	words[0] = strings.ToUpper(words[0])
	return strings.Join(words, " "), nil
}

// parsePath returns a page's path with its leading slash.
func parsePath(value string) (string, error) {
	if isURL(value) {
		return "", fmt.Errorf("%q is not a path; give only the path, as /login", value)
	}
	if !strings.HasPrefix(value, "/") && !strings.HasPrefix(value, "*") {
		value = "/" + value
	}
	return value, nil
}

// choose returns the one of the choices that value spells, in any letter case.
func choose(value string, choices []string) (string, error) {
	if at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(value)) }); at >= 0 {
		return choices[at], nil
	}
	return "", fmt.Errorf("unknown value %q; %s", value, Suggest(value, choices))
}

// Suggest ends a message about an unknown word: it offers the nearest right spelling or, when none is near, all of them.
func Suggest(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of: " + strings.Join(choices, ", ")
}

// Nearest returns the choice that word most likely misspells, or "" when it is far from all.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	nearest, least := "", len(word)/3+2
	for _, choice := range choices {
		spelling := strings.ToLower(choice)
		if len(word) > 4*len(spelling) {
			continue
		}
		distance := levenshtein.ComputeDistance(word, spelling)
		if len(word) > 2 && (strings.HasPrefix(spelling, word) || strings.HasPrefix(word, spelling)) {
			distance = min(distance, 2, len(spelling)-1)
		}
		if letters(word) == letters(spelling) {
			// Swapped letters are one slip, though they count as two edits.
			distance = min(distance, 1)
		}
		if distance < least && distance < len(spelling) {
			nearest, least = choice, distance
		}
	}
	return nearest
}

func letters(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }
