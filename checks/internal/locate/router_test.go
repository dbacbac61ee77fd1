package locate

import (
	"strings"
	"sync"
	"testing"
)

func TestHasRoute(t *testing.T) {
	const shows = "export default function Page() {}"
	for name, c := range map[string]struct {
		folder, pages, others string
		files                 files
	}{
		"next app": {"", "/ /orders/7 /orders/7/?tab=1 /about /docs/a/b", "/orders/7/refund /logout /api/cart /orders/export", files{
			"app/page.tsx": "", "app/(shop)/orders/[id]/page.tsx": "", "app/[slug]/page.tsx": "", "app/docs/[...all]/page.tsx": "",
			"app/orders/[id]/refund/route.ts": "", "app/logout/route.ts": "", "app/api/cart/route.ts": "", "app/orders/export/route.ts": "",
		}},
		"next pages": {"", "/orders/7", "/api/pay /_app /orders", files{"pages/orders/[id].js": shows, "pages/api/pay.js": shows, "pages/_app.js": shows}},
		"sveltekit": {"", "/teams/4 /en/teams/4", "/teams/4/leave /teams/Card", files{
			"src/routes/[[lang]]/teams/[id]/+page.svelte": "", "src/routes/teams/[id]/leave/+server.ts": "", "src/routes/teams/Card/+server.ts": "",
		}},
		"nuxt":  {"", "/books/7", "/api/books", files{"pages/books/[id].vue": "", "server/api/books.ts": ""}},
		"astro": {"", "/books/7 /about", "/feed", files{"src/pages/books/[id].astro": "", "src/pages/about.md": "", "src/pages/feed.ts": "export const GET = f"}},
		"remix": {"", "/books/7 /books/7/edit /shelf/2", "/logout", files{
			"app/routes/books.$id.tsx": shows, "app/routes/books.$id_.edit.tsx": shows, "app/routes/shelf.$id/route.tsx": shows,
			"app/routes/logout.tsx": "export const loader = f",
		}},
		"router table": {"", "/orders/7 /#/orders/7 /team /team/4 /team/4/pay /lazy", "/4 /orders/7/x /menu /api/x /old /anything", files{"r.ts": `[
			{ path: '/orders/:id', component: Order }, { path: '/team', children: [{ path: ':id/:tab?', element: <T /> }] },
			{ path: 'lazy', loadComponent: f }, { path: '/:all(.*)*', component: Lost }, { path: '**', component: Lost },
			{ path: '/menu', label: 'Menu' }, { path: '/api/x', method: 'GET', handler }, // { path: '/old', component: Old }
		]`}},
		"route elements": {"", "/shop /shop/cart/7 /help", "/cart/7 /shop/help /anything", files{"A.jsx": `<Routes>
			<Route path="/shop" element={<Shop />}><Route element={<Frame />}><Route path="cart/:id" element={<Cart />} /></Route></Route>
			<Route path={'help'} element={<Help />} /><Route path="*" element={<Lost />} /></Routes>`}},
		"mounted table": {"", "/orders /orders/7 /help", "/7 /help/7", files{
			"a.ts": "[{ path: 'orders', loadChildren: f }, { path: 'help', component: H }]", "b.ts": "[{ path: ':id', component: O }]",
		}},
		"route calls": {"", "/shop/orders/7", "/orders/7 /shop/feed", files{
			"app/routes.ts": "[...prefix('shop', [route('orders/:id', './order.tsx'), route('feed', './feed.ts')])]",
		}},
		"express":       {"", "/terms.html /terms", "/refund /orders", files{"s.js": "app.get('/refund', f)", "routes/orders.js": "", "public/terms.html": ""}},
		"served":        {"www", "/ /a.html /a /b/", "/c.html /a.js /#/refund", files{"www/index.html": "", "www/a.html": "", "www/b/index.html": "", "www/a.js": ""}},
		"in tests only": {"", "", "/a /b", files{"a.test.js": "[{ path: '/a', component: A }]", "examples/pages/b.vue": ""}},
		"takes all":     {"", "", "/a/b", files{"app/[...all]/page.tsx": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			dir, _ := c.files.write(t)
			locator := Start(t.Context(), serving(dir, c.folder))
			var calls sync.WaitGroup
			for want, paths := range map[bool]string{true: c.pages, false: c.others} {
				for path := range strings.FieldsSeq(paths) {
					calls.Go(func() {
						if got := locator.HasRoute(t.Context(), origin+path); got != want {
							t.Errorf("%s: got %v, want %v", path, got, want)
						}
					})
				}
			}
			calls.Wait()
		})
	}
}

func TestHasRouteBelowABase(t *testing.T) {
	dir, _ := files{"package.json": "{}", "dist/index.html": "", "r.js": "[{ path: '/orders/:id', component: O }]"}.write(t)
	config := serving(dir, "dist")
	atRoot := config.FileOf
	config.FileOf = func(address string) (string, bool) {
		abs, ok := atRoot(strings.Replace(address, "/shop/", "/", 1))
		return abs, ok && strings.HasPrefix(address, origin+"/shop/")
	}
	if !Start(t.Context(), config).HasRoute(t.Context(), origin+"/shop/orders/7") {
		t.Error("the base hid the route")
	}
}
