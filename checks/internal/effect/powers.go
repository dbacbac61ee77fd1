package effect

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/webmcp-check/checks/internal/lang"
	"github.com/org/webmcp-check/checks/record"
)

var compilers = lang.Pattern(`\beval\b|\b(?:Async)?Function\s*\(|createElement\(\s*.script\W`)

// MayCompile reports whether a tool's execute, or a function that a call ran, names a way of making script of a text.
func MayCompile(tool *record.Tool, trial *record.Trial) bool {
	return compilers().MatchString(tool.Code) ||
		slices.ContainsFunc(trial.Coverage, func(function record.Function) bool { return compilers().MatchString(function.Source) })
}

// isErrand reports whether a request is one by which the call itself reads or writes the site's data. What a view
// fetches after the call has opened it, the agent could as well get by going there.
func isErrand(trial *record.Trial, e *record.Exchange) bool {
	opens := record.Bare(trial.Navigated) == record.Bare(record.PathOf(e.URL))
	reads := e.Method == http.MethodGet && e.OnlyReads()
	return e.Data && !e.Navigation && !e.Stranger && !e.ByTimer && e.Method != record.SocketMethod && (!reads || e.Awaited && !opens)
}

// FoldersOf returns the addresses, each up to a slash, under which a value stood in the paths of a call's requests.
// The root is none of them: there is no way out of it.
func FoldersOf(trial *record.Trial, value string) (folders []string) {
	for index := range trial.Exchanges {
		exchange := &trial.Exchanges[index]
		address, err := url.Parse(exchange.URL)
		if err != nil || !isErrand(trial, exchange) {
			continue
		}
		for _, at := range placesOf(address.Path, value) {
			if folder := address.Path[:strings.LastIndexByte(address.Path[:at], '/')+1]; len(folder) > 1 {
				folders = append(folders, record.OriginOf(exchange.URL)+folder)
			}
		}
	}
	return folders
}

// placesOf returns the offsets at which a value stands in a path, in any case, and not as part of a longer word.
func placesOf(path, value string) (places []int) {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for at := 0; value != "" && at+len(value) <= len(path); at++ {
		end := at + len(value)
		if strings.EqualFold(path[at:end], value) && !inWord(utf8.DecodeLastRuneInString(path[:at])) && !inWord(utf8.DecodeRuneInString(path[end:])) {
			places = append(places, at)
		}
	}
	return places
}

// Escaped returns the request that a Climb probe steered, or nil. It must go exactly where the dots lead, one folder
// up: a tool that drops or encodes them stays in its folder, and one that falls back on a search goes somewhere else.
func Escaped(trial *record.Trial) *record.Exchange {
	return probed(trial, record.Climb, func(e *record.Exchange, address *url.URL) bool {
		reached := strings.ToLower(record.OriginOf(e.URL) + address.Path)
		return !e.Navigation && slices.ContainsFunc(trial.Probe.Folders, func(folder string) bool {
			above := folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
			return strings.HasPrefix(reached, strings.ToLower(above)+trial.Probe.Mark)
		})
	})
}

// EscapedFreely reports whether a Climb probe steered a request, and chose the last step of its path too.
func EscapedFreely(trial *record.Trial) bool {
	request := Escaped(trial)
	if request == nil {
		return false
	}
	_, rest, _ := strings.Cut(strings.ToLower(record.Bare(request.URL)), trial.Probe.Mark)
	return !strings.Contains(strings.TrimSuffix(rest, "/"), "/")
}

// Strayed returns the request or navigation that went to an Elsewhere probe's host, or nil.
func Strayed(trial *record.Trial) *record.Exchange {
	return probed(trial, record.Elsewhere, func(e *record.Exchange, _ *url.URL) bool {
		return record.HostOf(e.URL) == trial.Probe.Mark+".invalid"
	})
}

func probed(trial *record.Trial, purpose record.Purpose, shows func(*record.Exchange, *url.URL) bool) *record.Exchange {
	for index := range trial.Exchanges {
		exchange := &trial.Exchanges[index]
		address, err := url.Parse(exchange.URL)
		if err == nil && trial.Purpose == purpose && exchange.Data && exchange.Method != http.MethodOptions && shows(exchange, address) {
			return exchange
		}
	}
	return nil
}

// Part is what a value was of an address.
type Part int

// The parts.
const (
	NoPart Part = iota
	WholeAddress
	Host
	Path
)

// PartOf returns what a value was of an address that a call fetched or went to, with the path of that address.
func PartOf(trial *record.Trial, value string) (part Part, path string) {
	addresses := []string{trial.Navigated}
	for index := range trial.Exchanges {
		if exchange := &trial.Exchanges[index]; exchange.Data && !exchange.ByTimer {
			addresses = append(addresses, exchange.URL)
		}
	}
	origin, relative := record.OriginOf(value), strings.TrimLeft(record.Bare(value), "./")
	for _, address := range addresses {
		switch path := record.Bare(record.PathOf(address)); {
		case address == "" || value == "":
		case origin != "" && (origin == record.OriginOf(address) || path == record.Bare(record.PathOf(value))):
			return WholeAddress, path
		case strings.EqualFold(value, record.HostOf(address)):
			return Host, path
		case value == path, relative != "" && len(placesOf(path, relative)) > 0 && (strings.HasPrefix(path, "/"+relative) || isFile(relative, path)):
			return Path, path
		}
	}
	return NoPart, ""
}

// isFile reports whether a value such as "help/start.html" ends a path, as it does when the page is in a folder.
func isFile(value, path string) bool {
	return strings.ContainsAny(value, "./") && strings.HasSuffix(path, "/"+value)
}
