package record

import (
	"net/url"
	"strings"
)

// OriginOf returns an address's origin, or "" if it has none. That of a socket is the origin of the pages on its
// host and port.
func OriginOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	scheme := strings.Replace(u.Scheme, "ws", "http", 1)
	return scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[scheme])
}

// HostOf returns an address's host name.
func HostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
}

// PathOf returns an address without its origin.
func PathOf(address string) string {
	if strings.HasPrefix(address, "/") {
		return address
	}
	_, rest, _ := strings.Cut(address, "://")
	if index := strings.IndexByte(rest, '/'); index >= 0 {
		return rest[index:]
	}
	return "/"
}

// Bare returns an address without its query and its fragment.
func Bare(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		return address[:end]
	}
	return address
}

// SamePage reports whether a visitor who asked for one address and is at another has got the page that was asked for.
// A host may add or drop a slash or ".html", put a language in front, and lead from the root to any first view.
func SamePage(asked, got string) bool {
	wanted := pageOf(asked)
	return wanted == "" || strings.HasSuffix(pageOf(got), wanted) || strings.HasPrefix(pageOf(got), wanted+"/")
}

// pageOf returns an address's path, with its fragment if that is a route.
func pageOf(address string) string {
	path := strings.ToLower(Bare(PathOf(address)))
	path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(path, ".html"), "/index"), "/")
	if _, route, isRoute := strings.Cut(strings.Replace(address, "#!/", "#/", 1), "#/"); isRoute {
		path += strings.TrimSuffix("/"+Bare(route), "/")
	}
	return path
}
