package sarif

import (
	"testing"

	"github.com/org/webmcp-check/checks/rules"
)

func TestCategoryOfAURL(t *testing.T) {
	for want, sites := range map[string][]string{
		"localhost:3000":       {"http://localhost:3000", "http://127.0.0.1:3000/", "http://[::1]:3000/?a=1#b", "http://u:p@LOCALHOST:3000"},
		"localhost:3001":       {"http://localhost:3001"},
		"localhost:3000/admin": {"http://localhost:3000/admin/"},
		"localhost":            {"http://localhost", "http://localhost:41873", "http://localhost:50112"},
		"web.localhost:8080":   {"http://web.localhost:8080"},
		"192.0.2.7:8443":       {"https://192.0.2.7:8443"},
		"example.com":          {"https://example.com:443/", "https://pr-12.example.com", "https://3f2a9c1.example.com/"},
		"shop.example.com":     {"https://shop.example.com", "https://shop-pr-7.example.com", "https://pr12-shop.example.com"},
		"shop-2.example.com":   {"https://shop-2.example.com"},
		"shop.netlify.app": {
			"https://shop.netlify.app", "https://deploy-preview-12--shop.netlify.app", "https://65a1f0c2d3e4b5a6978899aa--shop.netlify.app",
		},
		"shop.pages.dev": {"https://shop.pages.dev", "https://373f31e2.shop.pages.dev", "https://fix-cart.shop.pages.dev"},
		"my-shop.vercel.app": {
			"https://my-shop.vercel.app", "https://my-shop-k3j9x0a1b-acme.vercel.app", "https://my-shop-qhzkwaple-acme-inc.vercel.app",
			"https://my-shop-git-fix-cart-acme.vercel.app",
		},
		"my-dashboard-web.vercel.app": {"https://my-dashboard-web.vercel.app", "https://my-dashboard-web-k3j9x0a1b-acme.vercel.app"},
		"shop.web.app":                {"https://shop--pr12-fix-cart-x7k2p9qa.web.app"},
		"d1m7.amplifyapp.com":         {"https://main.d1m7.amplifyapp.com", "https://pr-3.d1m7.amplifyapp.com"},
		"shop.herokuapp.com":          {"https://shop-pr-12-1f3a9c0b7d2e.herokuapp.com"},
		"shop.onrender.com":           {"https://shop-pr-12.onrender.com"},
		"shop.acme.workers.dev":       {"https://0a1b2c3d-shop.acme.workers.dev"},
		"acme.github.io/shop/preview": {"https://acme.github.io/shop/preview/pr-12/", "https://acme.github.io/shop/preview/3f2a9c1d/"},
	} {
		for _, site := range sites {
			equal(t, site, automationID(&rules.Report{Site: "label"}, Tool{Site: site}), "webmcp-check/"+want+"/")
		}
	}
}

func TestCategoryOfAProject(t *testing.T) {
	for tool, want := range map[Tool]string{
		{Site: "http://localhost:3000", Project: "apps/web"}:                   "webmcp-check/apps/web/localhost:3000/",
		{Site: "http://localhost:3000", Project: "."}:                          "webmcp-check/localhost:3000/",
		{Site: "https://example.com", Project: "apps/web"}:                     "webmcp-check/example.com/",
		{Site: "dist", Project: "apps/web"}:                                    "webmcp-check/apps/web/dist/",
		{Site: "http://localhost:3000", Project: "apps/web", Category: "shop"}: "shop/",
	} {
		equal(t, tool.Site, automationID(&rules.Report{Site: "apps/web/dist"}, tool), want)
	}
}
