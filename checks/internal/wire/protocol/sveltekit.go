package protocol

import (
	"net/http"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

// svelteKit reads a form action: POST /todos?/create. A page's default action has no name.
type svelteKit struct {
	*message
	action string
}

type svelteKitResult struct {
	Type   string `json:"type"`
	Status int    `json:"status"`
	// Data is in devalue's format, where a member holds the position of its value.
	Data string `json:"data"`
}

func readSvelteKit(m *message) reading {
	if m.Method != http.MethodPost {
		return nil
	}
	for _, pair := range m.query {
		if action, found := strings.CutPrefix(pair.Name, "/"); found {
			return svelteKit{m, action}
		}
	}
	if m.header("X-Sveltekit-Action") != "" {
		return svelteKit{message: m}
	}
	return nil
}

// operations keeps a name that the form's own fields give, since one action may dispatch on them.
func (s svelteKit) operations() []record.Operation {
	operations := plain{s.message}.operations()
	for i := range operations {
		operations[i].Name = joinNames([]string{shorten(s.action), operations[i].Name})
		if len(s.Body) == 0 {
			operations[i].Fields = nil
		}
	}
	return operations
}

func (s svelteKit) success() Response {
	if s.isNavigation() {
		return respondPage()
	}
	return respondJSON(svelteKitResult{"success", http.StatusOK, `[{"id":1,"ok":2,"success":2},` + madeUpID + `,true]`})
}
