package main

import (
	"encoding/json"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

type libraryRecord struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Year  int    `json:"year,omitempty"`
	Due   string `json:"due,omitempty"`
}

var libraryRecords = map[string][]libraryRecord{
	"books": {
		{ID: "b-1", Title: "A Field Guide to Mosses", Year: 1998},
		{ID: "b-2", Title: "Bread at Home", Year: 2011},
		{ID: "b-3", Title: "Tides and Harbours", Year: 1987},
		{ID: "b-4", Title: "The Night Sky", Year: 2020},
	},
	"loans": {{ID: "l-1", Title: "Bread at Home", Due: "2030-03-01"}, {ID: "l-2", Title: "The Night Sky", Due: "2030-03-15"}},
	"holds": {{ID: "h-1", Title: "Tides and Harbours"}},
}

// readOnLoad is what the library's pages ask for as they open.
var readOnLoad = []string{"/api/member", "/api/books", "/api/loans", "/api/holds"}

func noLatency(string) time.Duration { return 0 }

// slowAPI takes from 300 to 1,500 ms, and always the same time for one path.
func slowAPI(path string) time.Duration {
	return time.Duration(300+crc32.ChecksumIEEE([]byte(path))%1201) * time.Millisecond
}

// library serves testdata/apps/library with its JSON API, and counts the GETs of each address.
type library struct {
	address string
	site    benchSite

	mu   sync.Mutex
	gets map[string]int
}

func startLibrary(b *testing.B, latency func(path string) time.Duration) *library {
	b.Helper()
	dir := copyFolder(b, "testdata/apps/library")
	routes := libraryAPI()
	routes.Handle("GET /", http.FileServer(http.Dir(dir)))

	l := &library{gets: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.count(r)
		if strings.HasPrefix(r.URL.Path, "/api/") {
			time.Sleep(latency(r.URL.Path))
		}
		routes.ServeHTTP(w, r)
	}))
	b.Cleanup(server.Close)
	l.address = server.URL
	l.site = benchSite{dir: dir, args: []string{server.URL}, proofs: onlyFailure("cancel_hold", 8)}
	return l
}

// libraryAPI answers a write with a success and keeps nothing, so that every run finds the same records.
func libraryAPI() *http.ServeMux {
	routes := http.NewServeMux()
	route := func(pattern string, answer func(r *http.Request) (body any, found bool)) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			body, found := answer(r)
			if !found {
				http.NotFound(w, r)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(body)
		})
	}
	route("GET /api/member", func(*http.Request) (any, bool) {
		return map[string]string{"card": "4417", "branch": "Riverside"}, true
	})
	route("GET /api/{collection}", func(r *http.Request) (any, bool) {
		records, found := libraryRecords[r.PathValue("collection")]
		return slices.DeleteFunc(slices.Clone(records), func(record libraryRecord) bool {
			return !strings.Contains(strings.ToLower(record.Title), strings.ToLower(r.FormValue("q")))
		}), found
	})
	route("GET /api/books/{id}", func(r *http.Request) (any, bool) {
		for _, book := range libraryRecords["books"] {
			if book.ID == r.PathValue("id") {
				return book, true
			}
		}
		return nil, false
	})
	for _, write := range []string{"POST /api/holds", "POST /api/renewals", "DELETE /api/holds/{id}"} {
		route(write, func(*http.Request) (any, bool) { return map[string]bool{"ok": true}, true })
	}
	return routes
}

func (l *library) count(r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r.Method == http.MethodGet {
		l.gets[r.RequestURI]++
	}
}

func (l *library) forgetRequests() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.gets)
}

// mostRequested returns the highest count among the addresses.
func (l *library) mostRequested(addresses ...string) (most int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, address := range addresses {
		most = max(most, l.gets[address])
	}
	return most
}
