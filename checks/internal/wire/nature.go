package wire

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// operationsOf returns what a request does.
func (p *Policy) operationsOf(request *Request) []record.Operation {
	operations := p.reader.Operations(&request.Request)
	for index := range operations {
		operation := &operations[index]
		operation.Nature = p.natureOf(request, operation)
		if slices.ContainsFunc(p.config.Reads, func(entry string) bool { return p.declares(entry, request, operation) }) {
			operation.Nature = record.Reading
		}
		if !p.IsOwn(request.URL) {
			operation.Path = record.OriginOf(request.URL) + operation.Path
		}
	}
	return operations
}

func (p *Policy) natureOf(request *Request, operation *record.Operation) record.Nature {
	switch operation.Kind {
	case record.Query, record.Plumbing:
		return record.Reading
	case record.Mutation:
		return record.Writing
	}
	switch operation.Method {
	case http.MethodOptions:
		return record.Reading
	case http.MethodGet, http.MethodHead:
		if request.Method == http.MethodPost {
			return record.NamedRead
		}
		return p.natureOfGet(request)
	case http.MethodPost, record.SocketMethod:
		return natureOfPost(operation)
	}
	return record.Writing
}

func (p *Policy) natureOfGet(request *Request) record.Nature {
	u, err := url.Parse(request.URL)
	if err != nil || request.Named {
		return record.Reading
	}
	nature := natureOfGet(u)
	switch {
	case request.Form && nature == record.Reading:
		return record.Unnamed
	case request.Form, nature == record.Reading:
		return nature
	// What the sources call a page is one, whatever its name: /reset-password.
	case natureOfQuery(u.Query()) == "" && p.IsOwn(request.URL) && p.config.IsPage(request.URL):
		return record.Reading
	}
	return nature
}

// natureOfPost goes by the name inside the request, of which the last part with a verb counts, and else by its path.
func natureOfPost(operation *record.Operation) record.Nature {
	parts := strings.FieldsFunc(operation.Name, func(r rune) bool { return strings.ContainsRune(".:/, ", r) })
	for index, part := range slices.Backward(parts) {
		if nature := natureOfName(part, index > 0); nature != "" {
			return nature
		}
	}
	if nature := natureOfPath(operation.Path); nature != "" {
		return nature
	}
	return record.Unnamed
}

// declares reports whether an entry of the config's reads, "METHOD ADDRESS [NAME]", names an operation. One without
// a name leaves out those whose name is a write's.
func (p *Policy) declares(entry string, request *Request, operation *record.Operation) bool {
	words := strings.Fields(entry)
	if len(words) < 2 || !strings.EqualFold(words[0], operation.Method) {
		return false
	}
	addresses := []string{record.Bare(request.URL), request.URL, record.OriginOf(request.URL) + operation.Path}
	matches := slices.ContainsFunc(addresses, func(address string) bool {
		if strings.HasPrefix(words[1], "/") && !p.IsStranger(address) {
			address = record.PathOf(address)
		}
		return options.Match(words[1], address)
	})
	if len(words) > 2 {
		return matches && options.Match(strings.Join(words[2:], " "), operation.Name)
	}
	return matches && (operation.Name == "" || !operation.Nature.Writes())
}
