package rules

import (
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/record"
)

var missingPermissionsPolicy = &Rule{
	ID: "missing-permissions-policy", Level: Error, Precision: "high", Tags: []string{"exposure"},
	Levels: Text{
		"It is an error on pages with a password or card field and on those listed under `no-tools`, and a warning on others. " +
			"When no `_headers`, `vercel.json`, `netlify.toml` or `cabecalhos.json` gives a folder's headers, those in production are unknown, so there it is a note, except on `no-tools` pages.",
		"É um erro em páginas com campo de senha ou de cartão e nas listadas em `no-tools`, e um aviso nas demais. " +
			"Quando nenhum `_headers`, `vercel.json`, `netlify.toml` ou `cabecalhos.json` dá os cabeçalhos de uma pasta, não se sabe quais são os de produção, e por isso ali é uma nota, exceto nas páginas de `no-tools`.",
	},
	Title: Text{"A page without tools leaves WebMCP switched on", "Uma página sem ferramentas deixa o WebMCP ligado"},
	Why: Text{
		"Any script on a page, an injected one too, can register tools that the agent takes for the site's own. `Permissions-Policy: tools=()` makes the browser refuse them all. " +
			"The check asks the browser what it enforces, so a header that does not parse counts as missing.",
		"Qualquer script da página, inclusive um injetado, pode registrar ferramentas que o agente toma como sendo do site. `Permissions-Policy: tools=()` faz o navegador recusar todas. " +
			"A checagem pergunta ao navegador o que ele aplica, então um cabeçalho mal escrito conta como ausente.",
	},
	Fix: Text{
		"Send `Permissions-Policy: tools=()` with each page that offers no tools.",
		"Envie `Permissions-Policy: tools=()` em cada página que não oferece ferramentas.",
	},
	Syntax: "text",
	Wrong: `# nginx
location /login { try_files /login.html =404; }`,
	Right: `# nginx
location /login {
  add_header Permissions-Policy "tools=()" always;
  try_files /login.html =404;
}

# Express
app.use('/login', (req, res, next) => { res.set('Permissions-Policy', 'tools=()'); next(); });

# _headers (Netlify, Cloudflare Pages), with one block for each path
/login
  Permissions-Policy: tools=()
/login.html
  Permissions-Policy: tools=()

# vercel.json
{"headers": [{"source": "/login(.html)?", "headers": [{"key": "Permissions-Policy", "value": "tools=()"}]}]}

# netlify.toml
[[headers]]
  for = "/account/*"
  values = {Permissions-Policy = "tools=()"}`,
	checkPage: func(c *pageCase) []Finding {
		listed := slices.ContainsFunc(c.opts.NoTools, func(pattern string) bool { return c.pageMatches(pattern, c.page.Path) })
		if !c.page.ToolsAllowed || c.page.HasTools && !listed {
			return nil
		}
		level, page := Error, Text{"a page without tools", "página sem ferramentas"}
		switch {
		case listed:
			page = Text{"a no-tools page", "página de no-tools"}
		case c.page.SignIn:
			page = Text{"a sign-in page", "página de login"}
		case c.page.Payment:
			page = Text{"a payment page", "página de pagamento"}
		default:
			level = Warning
		}
		observed := Text{"the browser lets any script on it register tools", "o navegador deixa qualquer script dela registrar ferramentas"}
		if c.site.Folder && !c.site.HeaderFile && !listed {
			level, observed = Note, Text{
				"no _headers, vercel.json, netlify.toml or cabecalhos.json gives the folder's headers, so those in production are unknown",
				"nenhum _headers, vercel.json, netlify.toml ou cabecalhos.json dá os cabeçalhos da pasta, então não se sabe quais são os de produção",
			}
		}
		fix := c.say(Text{"Send Permissions-Policy: tools=() with this page.", "Envie Permissions-Policy: tools=() com esta página."})
		if c.site.Folder {
			fix += c.say(Text{
				" On Vercel it goes into vercel.json. In the folder's _headers, keep to one block for each path:",
				" Na Vercel, isso vai no vercel.json. No _headers da pasta, mantenha um só bloco por caminho:",
			})
			for _, path := range servedPaths(c.page.Path, c.page.Place.File) {
				fix += "\n" + whole(path, longestInput) + "\n  Permissions-Policy: tools=()"
			}
		}
		return []Finding{{
			Level: level, Observed: c.say(observed), Fix: fix,
			Message: c.say(Text{"%s that lacks Permissions-Policy: tools=()", "%s que não envia Permissions-Policy: tools=()"}, c.say(page)),
		}}
	},
}

// servedPaths returns the paths under which static hosts serve a page. A rule holds only for the path that it names:
// Cloudflare Pages redirects /login.html to /login, and Netlify answers both.
func servedPaths(address, file string) []string {
	path := record.Bare(address)
	if folder, ok := strings.CutSuffix(path, "/index.html"); ok {
		return []string{folder + "/", path}
	}
	if clean, ok := strings.CutSuffix(path, ".html"); ok {
		return []string{clean, path}
	}
	if clean := strings.TrimSuffix(path, "/"); clean != "" && strings.HasSuffix("/"+file, clean+".html") {
		return []string{clean, clean + ".html"}
	}
	return []string{path}
}
