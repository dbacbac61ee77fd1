package protocol

import (
	"cmp"
	"net/http"
	"regexp"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// graphQL reads GraphQL over HTTP: a POST, a batch, a multipart upload or a GET.
type graphQL struct {
	requests []*graphQLRequest
	isBatch  bool
}

// graphQLRequest has a document, or else the id of one that the server keeps.
type graphQLRequest struct {
	document  *graphQLDocument
	name      string
	variables any
	byGET     bool
}

type graphQLAnswer struct {
	Data map[string]any `json:"data"`
}

var (
	graphQLMembers = []string{"query", "operationName", "variables", "extensions", "documentId", "doc_id", "id"}
	graphQLAddress = regexp.MustCompile(`(?i)graphql|\bgql\b`)
)

func readGraphQL(m *message) reading {
	byGET := m.is(http.MethodGet)
	if !byGET && !m.is(http.MethodPost) {
		return nil
	}
	elements, isBatch := asBatch(graphQLPayload(m))
	found, atEndpoint := graphQL{isBatch: isBatch}, graphQLAddress.MatchString(m.path)
	for _, element := range elements {
		request := readGraphQLRequest(asObject(element), atEndpoint)
		if request == nil {
			return nil
		}
		request.byGET = byGET
		found.requests = append(found.requests, request)
	}
	if len(found.requests) == 0 {
		return nil
	}
	// Some servers prefer the address to the body, so a read in the body says nothing when the address asks for more.
	namesMore := m.query.has("action") || m.query.has("op") || !byGET && len(m.Body) > 0 && m.query.has("query")
	if namesMore && found.requests[0].operation().Kind != record.Mutation {
		return nil
	}
	return found
}

// graphQLPayload gives every way of sending a request the shape of the JSON one.
func graphQLPayload(m *message) any {
	switch {
	case m.json != nil:
		return m.json
	case m.form.has("operations") && m.form.has("map"):
		return decode([]byte(m.form.get("operations")))
	case len(m.form) > 0:
		return graphQLPairs(m.form)
	case len(m.Body) == 0:
		// An address may carry more than the request, such as a locale or a cache buster.
		members := object(graphQLPairs(m.query))
		known := map[string]any{}
		for _, name := range graphQLMembers {
			if members.has(name) && (name != "id" || !members.has("query")) {
				known[name] = members[name]
			}
		}
		return known
	case strings.HasPrefix(m.header("Content-Type"), "application/graphql"):
		return map[string]any{"query": string(m.Body)}
	}
	return nil
}

func graphQLPairs(form pairs) map[string]any {
	members := map[string]any{}
	for _, pair := range form {
		members[pair.Name] = pair.Value
		if pair.Name == "variables" || pair.Name == "extensions" {
			members[pair.Name] = decode([]byte(pair.Value))
		}
	}
	// Servers differ in which of a repeated field they keep, so a mutation in any of them counts.
	if documents := form.all("query"); len(documents) > 1 {
		members["query"] = strings.Join(documents, "\n")
	}
	return members
}

// readGraphQLRequest returns nil for an object with other members, such as a query that is being saved.
func readGraphQLRequest(members object, atEndpoint bool) *graphQLRequest {
	if !members.hasOnly(graphQLMembers...) {
		return nil
	}
	request := &graphQLRequest{name: members.text("operationName"), variables: members["variables"]}
	if query := members.text("query"); query != "" {
		request.document = parseDocument(query, request.name)
		// Relay's "id" beside a document may as well be that of a record which holds the document.
		if request.document == nil || members.has("id") && !atEndpoint {
			return nil
		}
		return request
	}
	persisted := asObject(asObject(members["extensions"])["persistedQuery"])
	id := persisted.text("sha256Hash")
	// An id and no more is as likely to be a record's, unless the address or the other members say GraphQL.
	if id == "" && (atEndpoint || request.name != "" && members.has("variables")) {
		id = cmp.Or(members.text("documentId"), members.text("doc_id"), members.text("id"), request.name)
	}
	if id == "" {
		return nil
	}
	request.name = cmp.Or(request.name, id)
	return request
}

func (r *graphQLRequest) operation() record.Operation {
	operation := record.Operation{Name: shorten(r.name), Fields: fieldsOf(r.variables)}
	switch {
	case r.document != nil:
		operation.Name, operation.Kind = r.document.name(), r.document.kind()
		operation.Fields = joinFields(operation.Fields, r.document.literalArguments())
	case r.byGET:
		// GraphQL over HTTP forbids a server to run a mutation for a GET.
		operation.Kind = record.Query
	}
	return operation
}

func (r *graphQLRequest) answer() graphQLAnswer {
	if r.document == nil {
		return graphQLAnswer{map[string]any{}}
	}
	return graphQLAnswer{madeUpData(r.document)}
}

func (g graphQL) operations() (operations []record.Operation) {
	for _, request := range g.requests {
		operations = append(operations, request.operation())
	}
	return operations
}

func (g graphQL) success() Response {
	if !g.isBatch {
		return respondJSON(g.requests[0].answer())
	}
	var answers []graphQLAnswer
	for _, request := range g.requests {
		answers = append(answers, request.answer())
	}
	return respondJSON(answers)
}

func (g graphQL) replay(recorded Response) Response {
	return replayBatch(recorded, len(g.requests), g.isBatch, g.success)
}
