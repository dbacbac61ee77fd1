package site

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"
)

// FallbackHeader is set to "1" on a reply that is index.html in place of a path that names no file.
const FallbackHeader = "X-Webmcp-Check-Fallback"

// Config says how a handler serves. The zero value serves at "/" for a run.
type Config struct {
	// Base is the path under which the files are served.
	Base string
	// Name is the folder's name in messages.
	Name string
	// Project holds the folder's absolute path and those above it, in which the configs of hosts are looked for.
	Project []string
	// Host is a name to answer to, besides localhost and addresses.
	Host string
	// Live is for files that are being edited: nothing is cached, and the header files are read on each request.
	Live bool
}

type handler struct {
	config  Config
	files   fs.FS
	base    string
	headers headerFiles
}

// newHandler serves files as a static host does, with the headers that their header files give.
// Open files must be able to seek, as those of embed.FS and of a disk are.
func newHandler(files fs.FS, config Config) (*handler, error) {
	base, err := url.Parse(strings.TrimSpace(config.Base))
	if err != nil || base.Scheme != "" || base.Host != "" || base.RawQuery != "" || base.Fragment != "" {
		return nil, fmt.Errorf("the base %q is not a path: write it as in /my-app/", config.Base)
	}
	h := &handler{config: config, files: files, base: strings.TrimSuffix(path.Clean("/"+base.Path), "/") + "/"}
	h.headers, err = readHeaders(files, config)
	return h, err
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !h.answersTo(r.Host) {
		http.Error(w, "This server answers only to localhost and to its address.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "This server only serves files.", http.StatusMethodNotAllowed)
		return
	}
	rest, ok := h.belowBase(r.URL.Path)
	if !ok && (r.URL.Path == "/" || r.URL.Path+"/" == h.base) {
		redirect(w, r, h.base)
		return
	}
	if !ok || withheld(rest) {
		http.NotFound(w, r)
		return
	}
	name, ok := h.file(rest)
	switch {
	case ok && isIndex(name) && path.Dir(name) == rest:
		// Relative links in a folder's index need the slash.
		redirect(w, r, h.base+rest+"/")
	case ok:
		h.send(w, r, name, request{rest, name})
	case r.Header.Get("Sec-Fetch-Dest") == "document":
		if name, ok = h.file(""); ok {
			w.Header().Set(FallbackHeader, "1")
			h.send(w, r, name, request{path: rest})
			return
		}
		fallthrough
	default:
		http.NotFound(w, r)
	}
}

// answersTo refuses the names that a stranger's DNS could point at this machine to read the folder from their page.
func (h *handler) answersTo(hostport string) bool {
	host := (&url.URL{Host: hostport}).Hostname()
	_, err := netip.ParseAddr(host)
	return err == nil || isLocalhost(host) || host != "" && strings.EqualFold(host, h.config.Host)
}

// belowBase returns what follows the base in a URL's path, cleaned but with its final slash.
func (h *handler) belowBase(urlPath string) (string, bool) {
	clean := path.Clean("/" + urlPath)
	if strings.HasSuffix(urlPath, "/") && clean != "/" {
		clean += "/"
	}
	return strings.CutPrefix(clean, h.base)
}

// file returns the name of the file that answers a path below the base.
func (h *handler) file(rest string) (string, bool) {
	name := strings.TrimSuffix(rest, "/")
	clean, index, oldIndex := name+".html", path.Join(name, "index.html"), path.Join(name, "index.htm")
	candidates := []string{name, clean, index, oldIndex}
	if rest == "" || name != rest {
		candidates = []string{index, oldIndex, clean}
	}
	for _, candidate := range candidates {
		if h.regular(candidate) {
			return candidate, true
		}
	}
	return "", false
}

func (h *handler) regular(name string) bool {
	if withheld(name) {
		return false
	}
	info, err := fs.Stat(h.files, name)
	return err == nil && info.Mode().IsRegular()
}

// send replies with a file and with the headers of the rules that match the request.
func (h *handler) send(w http.ResponseWriter, r *http.Request, name string, asked request) {
	rules, err := h.headers, error(nil)
	if h.config.Live {
		rules, err = readHeaders(h.files, h.config)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	file, err := h.files.Open(name)
	if err != nil {
		http.Error(w, "The file cannot be read.", http.StatusForbidden)
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	content, ok := file.(io.ReadSeeker)
	if !ok {
		http.Error(w, "The file cannot seek.", http.StatusInternalServerError)
		return
	}

	// A run loads the page again for each trial, so all but the page itself comes from the browser's cache.
	cache := "max-age=86400"
	if h.config.Live || isHTML(name) {
		cache = "no-cache"
	}
	w.Header().Set("Cache-Control", cache)
	w.Header().Set("Content-Type", withCharset(contentType(path.Ext(name)), content))
	maps.Copy(w.Header(), rules.headersFor(h.base, asked))
	// Modification times count whole seconds, and would hide a quick edit.
	http.ServeContent(w, r, name, time.Time{}, content)
}

func isIndex(name string) bool {
	return path.Base(name) == "index.html" || path.Base(name) == "index.htm"
}

// redirect is temporary, since a browser keeps a permanent one for the next folder that is served at this address.
func redirect(w http.ResponseWriter, r *http.Request, to string) {
	http.Redirect(w, r, (&url.URL{Path: to, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
}
