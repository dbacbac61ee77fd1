package site

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/org/webmcp-check/checks/options"
)

func listing(root, entry string, addresses []string) string {
	text := `<?xml version="1.0" encoding="UTF-8"?><` + root + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, address := range addresses {
		text += fmt.Sprintf("<%s><loc>\n%s </loc><image:image><image:loc>/a.png</image:loc></image:image></%[1]s>", entry, address)
	}
	return text + "</" + root + ">"
}

func urlset(addresses ...string) string       { return listing("urlset", "url", addresses) }
func sitemapIndex(addresses ...string) string { return listing("sitemapindex", "sitemap", addresses) }

func zipped(t *testing.T, text string) string {
	var out strings.Builder
	writer := gzip.NewWriter(&out)
	_, err := io.WriteString(writer, text)
	must(t, err)
	must(t, writer.Close())
	return out.String()
}

// sitemapOf returns the site's pages, with a tilde for its origin.
func sitemapOf(t *testing.T, s *Site) string {
	return strings.ReplaceAll(strings.Join(s.Sitemap(t.Context()), " "), "http://"+s.URL.Host, "~")
}

func TestSitemap(t *testing.T) {
	const shop = "https://shop.example"
	for name, c := range map[string]struct {
		files      files
		base, want string
	}{
		"none":      {files: files{}},
		"HTML":      {files: files{"sitemap.xml": "<!doctype html><html>" + urlset("/a")}},
		"cut short": {files: files{"sitemap.xml": "<urlset><url><loc>/a</loc></url><url><loc>/b"}, want: "~/a"},
		"production host": {
			files: files{"sitemap.xml": urlset("https://blog.example/post", shop, "https://WWW.shop.example/a?b=1&c=2&amp;d=3",
				shop+"/", shop+"//blog.example/x", shop+"/a%2Fb", shop+"/ação", "mailto:a@shop.example", "")},
			want: "~/ ~/a?b=1&c=2&d=3 ~//blog.example/x ~/a%2Fb ~/a%C3%A7%C3%A3o",
		},
		"own host first": {files: files{"sitemap.xml": urlset(shop+"/a", shop+"/b", "/c")}, want: "~/c"},
		"base":           {files: files{"sitemap.xml": urlset(shop+"/app/a", shop+"/b")}, base: "/app/", want: "~/app/a ~/app/b"},
		"index": {
			files: files{
				"sitemap.xml": sitemapIndex(shop+"/sitemap.xml", shop+"/a.xml", shop+"/gone.xml", shop+"/b.xml.gz", shop+"/reset"),
				"a.xml":       urlset(shop + "/a"), "b.xml.gz": zipped(t, urlset(shop+"/b", shop+"/a")), "reset": urlset("/never"),
			},
			want: "~/a ~/b",
		},
	} {
		c.files["index.html"] = ""
		s := open(t, options.Options{Site: write(t, c.files), Base: c.base})
		if got := sitemapOf(t, s); got != c.want || c.want == "" && s.Sitemap(t.Context()) != nil {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSitemapFollowsARedirectOnlyToASitemap(t *testing.T) {
	for to, want := range map[string]string{"/wp-sitemap.xml": "~/a", "/login?next=/sitemap.xml": ""} {
		mux := http.NewServeMux()
		mux.Handle("/sitemap.xml", http.RedirectHandler(to, http.StatusFound))
		mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, urlset("/a")) })
		server := httptest.NewServer(mux)
		t.Cleanup(server.Close)
		if got := sitemapOf(t, open(t, options.Options{Site: server.URL})); got != want {
			t.Errorf("through %s: got %q, want %q", to, got, want)
		}
	}
}

func TestSitemapIsBounded(t *testing.T) {
	var requests atomic.Int32
	endless := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, sitemapIndex(fmt.Sprintf("/%d.xml", requests.Add(1))))
	}))
	defer endless.Close()
	if got := sitemapOf(t, open(t, options.Options{Site: endless.URL})); got != "" || requests.Load() != sitemapFiles {
		t.Errorf("an endless index gave %q in %d requests", got, requests.Load())
	}

	var many []string
	for i := range sitemapPages + 1 {
		many = append(many, fmt.Sprint("/", i))
	}
	s := open(t, options.Options{Site: write(t, files{"index.html": "", "sitemap.xml": urlset(many...)})})
	if got := len(s.Sitemap(t.Context())); got != sitemapPages {
		t.Errorf("got %d pages", got)
	}
}
