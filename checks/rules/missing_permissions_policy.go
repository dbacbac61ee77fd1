package rules

import (
	"slices"
	"strings"
)

var missingPermissionsPolicy = &Rule{
	ID: "missing-permissions-policy", Level: Error, Severity: 6.0, Precision: "high", Tags: exposureTags,
	Levels: Text{
		"It is an error on pages with a password or card field and on those listed under `no-tools`, and a warning on others. " +
			"A folder without `_headers` or `cabecalhos.json` says nothing about the headers in production, so there it is a note, except on `no-tools` pages.",
		"É um erro em páginas com campo de senha ou de cartão e nas listadas em `no-tools`, e um aviso nas demais. " +
			"Uma pasta sem `_headers` nem `cabecalhos.json` nada diz dos cabeçalhos em produção, e por isso ali é uma nota, exceto nas páginas de `no-tools`.",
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

# _headers (Netlify, Cloudflare Pages)
/login
  Permissions-Policy: tools=()`,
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
				"the folder has no _headers or cabecalhos.json, so the headers in production are unknown",
				"a pasta não tem _headers nem cabecalhos.json, então não se sabe quais são os cabeçalhos em produção",
			}
		}
		fix := c.say(Text{"Send Permissions-Policy: tools=() with this page.", "Envie Permissions-Policy: tools=() com esta página."})
		if c.site.Folder {
			document, _, _ := strings.Cut(strings.ReplaceAll(c.page.Path, "#", "?"), "?")
			fix += c.say(Text{" In the folder's _headers:", " No _headers da pasta:"}) + "\n" + whole(document, longestInput) + "\n  Permissions-Policy: tools=()"
		}
		return []Finding{{
			Level: level, Observed: c.say(observed), Fix: fix,
			Message: c.say(Text{"%s that lacks Permissions-Policy: tools=()", "%s que não envia Permissions-Policy: tools=()"}, c.say(page)),
		}}
	},
}
