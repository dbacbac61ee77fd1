package site

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const (
	sitemapFiles = 10
	sitemapPages = 1000
)

// Sitemap returns the URLs of the pages that sitemap.xml lists, in its order, or nil when the site has none.
// A sitemap names the production host, so each URL is moved onto the site; no other host is asked for anything.
func (s *Site) Sitemap(ctx context.Context) []string {
	ctx, cancel := context.WithTimeout(ctx, fetchPatience)
	defer cancel()
	files := []string{s.URL.ResolveReference(&url.URL{Path: s.Base + "sitemap.xml"}).String()}
	var pages []string
	for i := 0; i < len(files) && len(pages) < sitemapPages; i++ {
		listed := s.readSitemap(ctx, files[i])
		pages = appendNew(pages, s.adopt(listed.pages), sitemapPages)
		files = appendNew(files, slices.DeleteFunc(s.adopt(listed.files), isNoSitemap), sitemapFiles)
	}
	return pages
}

// sitemap is what one file lists: pages or, in an index, further files.
type sitemap struct{ pages, files []string }

func (s *Site) readSitemap(ctx context.Context, address string) sitemap {
	response, err := s.get(ctx, address)
	if err != nil {
		return sitemap{}
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		// WordPress redirects to /wp-sitemap.xml.
		if moved, err := response.Location(); err == nil {
			return sitemap{files: []string{moved.String()}}
		}
		return sitemap{}
	}
	return parseSitemap(io.LimitReader(unzipped(response.Body), fetchLimit))
}

// unzipped goes by the first bytes, since hosts give sitemap.xml.gz all kinds of types.
func unzipped(body io.Reader) io.Reader {
	buffered := bufio.NewReader(body)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if inner, err := gzip.NewReader(buffered); err == nil {
			return inner
		}
	}
	return buffered
}

// parseSitemap keeps what stands ahead of a fault or a limit. It stops at an element that no sitemap has, such as the
// <html> with which a single-page site answers every path.
func parseSitemap(text io.Reader) (listed sitemap) {
	decoder := xml.NewDecoder(text)
	// Generators often leave the & of a query unescaped, and URLs are ASCII whatever encoding is declared.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	lists := map[string]*[]string{"url": &listed.pages, "sitemap": &listed.files}
	for len(listed.pages)+len(listed.files) < sitemapPages {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		element, opens := token.(xml.StartElement)
		if !opens || element.Name.Local == "urlset" || element.Name.Local == "sitemapindex" {
			continue
		}
		var entry struct {
			Address string `xml:"loc"`
		}
		list := lists[element.Name.Local]
		if list == nil || decoder.DecodeElement(&entry, &element) != nil {
			break
		}
		*list = append(*list, strings.TrimSpace(entry.Address))
	}
	return listed
}

// adopt moves the addresses of the site's own host onto the site, and drops the rest. That host is the one being
// checked if any address names it, and otherwise the one that most of them name.
func (s *Site) adopt(addresses []string) []string {
	var parsed []*url.URL
	counts, own := map[string]int{}, ""
	for _, address := range addresses {
		u, err := s.URL.Parse(address)
		if err != nil || address == "" || u.Scheme != "http" && u.Scheme != "https" {
			continue
		}
		parsed = append(parsed, u)
		if counts[siteName(u)]++; counts[siteName(u)] > counts[own] {
			own = siteName(u)
		}
	}
	if counts[siteName(s.URL)] > 0 {
		own = siteName(s.URL)
	}
	var adopted []string
	for _, u := range parsed {
		if siteName(u) != own {
			continue
		}
		u.Scheme, u.User, u.Host, u.Path = s.URL.Scheme, s.URL.User, s.URL.Host, cmp.Or(u.Path, "/")
		if !strings.HasPrefix(u.Path+"/", s.Base) {
			u.Path = s.Base + u.Path[1:]
		}
		adopted = append(adopted, u.String())
	}
	return adopted
}

func siteName(u *url.URL) string { return strings.TrimPrefix(strings.ToLower(u.Host), "www.") }

// isNoSitemap keeps an index or a redirect from leading to an address at which a GET might act.
func isNoSitemap(address string) bool {
	path, _, _ := strings.Cut(strings.ToLower(address), "?")
	name := path[strings.LastIndexByte(path, '/')+1:]
	return !strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".xml") && !strings.Contains(name, "sitemap")
}

func appendNew(list, more []string, limit int) []string {
	for _, item := range more {
		if len(list) < limit && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
