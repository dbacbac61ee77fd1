package protocol

import (
	"net/http"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// remix reads an action of React Router or Remix. Single fetch sends it to the route's path with ".data" added, and
// Remix before that adds ?_data=ROUTE.
type remix struct {
	*message
	isSingleFetch bool
}

var remixParameters = []string{"_data", "_routes", "index"}

func readRemix(m *message) reading {
	isSingleFetch := strings.HasSuffix(m.path, ".data")
	if m.isSocket() || m.Method == http.MethodGet || !isSingleFetch && !m.query.has("_data") {
		return nil
	}
	return remix{m, isSingleFetch}
}

// operations have the route's path, as they do when the same form is submitted without JavaScript.
func (r remix) operations() []record.Operation {
	route := *r.message
	route.query = r.query.without(func(name string) bool { return slices.Contains(remixParameters, name) })
	route.path = strings.TrimSuffix(r.path, ".data")
	if strings.HasSuffix(route.path, "/_root") || strings.HasSuffix(route.path, "/_") {
		route.path = route.path[:strings.LastIndexByte(route.path, '/')+1]
	}
	operations, path := plain{&route}.operations(), foldPath(route.path)
	for i := range operations {
		operations[i].Path = path
	}
	return operations
}

// turboStreamSuccess is {data: {id, ok, success}} in turbo-stream's format, where "_1":2 is the member whose name
// stands at position 1 and whose value stands at 2.
const turboStreamSuccess = `[{"_1":2},"data",{"_3":4,"_5":6,"_7":6},"id",` + madeUpID + `,"ok",true,"success"]` + "\n"

func (r remix) success() Response {
	answer := respond("text/x-script", []byte(turboStreamSuccess))
	if !r.isSingleFetch {
		answer = plain{r.message}.success()
	}
	answer.Header.Set("X-Remix-Response", "yes")
	return answer
}
