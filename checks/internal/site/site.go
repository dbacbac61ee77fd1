// Package site brings the site under test within the browser's reach: it serves a folder, or starts a command and
// waits for its URL, or makes sure that a URL answers.
package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/options"
)

// anyPort asks the system for a free port on loopback.
const anyPort = "127.0.0.1:0"

// Site is a site that answers until it is closed.
type Site struct {
	// URL is the entry page.
	URL *url.URL
	// Root is the absolute path of the served folder, without symbolic links. It is empty for a URL.
	Root string
	// Base is the path under which the folder is served: "/" or "/name/". It is "/" for a URL.
	Base string
	// HeaderFile says that a file gives the folder's headers: _headers, cabecalhos.json, vercel.json or netlify.toml.
	HeaderFile bool

	resolve map[string]string
	folder  *folder
	server  *http.Server
	command *command
}

// Open makes opts.Site answer. The context bounds the opening only; the site lives until Close.
func Open(ctx context.Context, opts *options.Options) (*Site, error) {
	if !isURL(opts.Site) {
		if opts.Start != "" {
			return nil, fmt.Errorf("start needs the URL that its command serves, but the site is %q: "+
				"name the URL, as in http://localhost:5173/, or drop start to check a folder", opts.Site)
		}
		return openFolder(opts, anyPort, false)
	}
	entry, err := parseURL(opts.Site)
	if err != nil {
		return nil, err
	}
	s := &Site{URL: entry, Base: "/", resolve: opts.Machine.Resolve}
	to := s.target()
	if opts.Start == "" {
		err = to.reach(ctx)
	} else {
		s.command, err = start(ctx, opts, to)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// OpenFS serves files, such as an embedded folder, on a loopback port of their own. Root stays empty.
func OpenFS(files fs.FS) (*Site, error) {
	h, err := newHandler(files, Config{})
	if err != nil {
		return nil, err
	}
	return listen(h, anyPort)
}

// OpenLive serves the folder opts.Site at address for someone who is editing it: see Config.Live.
func OpenLive(opts *options.Options, address string) (*Site, error) {
	if isURL(opts.Site) {
		return nil, errors.New("only a folder or an HTML file can be served, and the site is a URL: name the folder")
	}
	return openFolder(opts, address, true)
}

func listen(h *handler, address string) (*Site, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve at %s: %w; stop what uses that address, or choose another", address, err)
	}
	server := &http.Server{Handler: h, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // It returns only on Close.
	return &Site{
		URL:        &url.URL{Scheme: "http", Host: listener.Addr().String(), Path: h.base},
		Base:       h.base,
		HeaderFile: len(h.headers) > 0,
		server:     server,
	}, nil
}

// Close stops serving the folder, or ends the started command with every process that descends from it.
// It may be called more than once.
func (s *Site) Close() {
	if s.server != nil {
		_ = s.server.Close()
	}
	if s.folder != nil {
		_ = s.folder.disk.root.Close()
	}
	if s.command != nil {
		s.command.stop()
	}
}

func (s *Site) target() target { return target{s.URL, s.resolve} }

func isURL(site string) bool { return strings.Contains(site, "://") }

func parseURL(site string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(site))
	if err != nil {
		// The url.Error itself repeats the URL, which may hold a password.
		return nil, fmt.Errorf("the site is not a valid URL: %w; write it as in http://localhost:5173/", errors.Unwrap(err))
	}
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fmt.Errorf("cannot check %s: name a folder, an HTML file, or an http or https URL with a host", u.Redacted())
	}
	u.Host = strings.ToLower(u.Host)
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}
