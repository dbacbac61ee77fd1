package rules

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/org/webmcp-check/checks/record"
)

var originTrial = &Rule{
	ID: "origin-trial", Level: Warning, Precision: "high", Tags: []string{"reliability"},
	Levels: Text{
		"A page with tools and no token for its origin gets a note.",
		"Uma página com ferramentas e sem token para a sua origem recebe uma nota.",
	},
	Title: Text{
		"A page's WebMCP origin trial token has expired, or ends within 30 days",
		"O token do origin trial de WebMCP de uma página expirou ou termina em até 30 dias",
	},
	Why: Text{
		"While WebMCP is in an origin trial, a visitor's Chrome offers it only to pages with a valid token. A browser with the flag on, as the checker's is, shows the tools regardless. " +
			"Of several tokens the one that ends last counts, and on this machine its origin does not matter. The signature is not checked.",
		"Enquanto o WebMCP está em origin trial, o Chrome de um visitante só o oferece a páginas com um token válido. Um navegador com a flag ligada, como o do verificador, mostra as ferramentas de todo modo. " +
			"Entre vários tokens vale o que termina por último, e nesta máquina a origem dele não importa. A assinatura não é conferida.",
	},
	Fix: Text{
		"Renew the token, and serve it in an `Origin-Trial` header or a `meta` element on every page that has tools. Remove it once browsers need none.",
		"Renove o token e sirva-o em um cabeçalho `Origin-Trial` ou em um elemento `meta` em toda página que tem ferramentas. Remova-o quando os navegadores não precisarem mais dele.",
	},
	Syntax: "html",
	Wrong:  `<meta http-equiv="origin-trial" content="EXPIRED_TOKEN">`,
	Right:  `<meta http-equiv="origin-trial" content="RENEWED_TOKEN">`,
	checkPage: func(c *pageCase) []Finding {
		if !c.page.HasTools {
			return nil
		}
		// One token in a layout is one fault, however many pages have it.
		expiry, alike := c.trialExpiry(c.page), 0
		for i := range c.site.Pages {
			if page := &c.site.Pages[i]; page.HasTools && c.trialExpiry(page) == expiry {
				if alike++; alike == 1 && page != c.page {
					return nil
				}
			}
		}
		findings := c.trialFinding(expiry)
		if len(findings) > 0 && alike > 1 {
			findings[0].Observed += c.say(Text{" (on %d pages)", " (em %d páginas)"}, alike)
		}
		return findings
	},
}

func (c *pageCase) trialFinding(expiry int64) []Finding {
	const notice = 30 * 24 * time.Hour
	end := time.Unix(expiry, 0).UTC()
	renew := c.say(Text{"Renew the token, or remove it if browsers no longer need one.", "Renove o token, ou remova-o se os navegadores não precisam mais dele."})
	switch left := end.Sub(c.site.Began); {
	case expiry == 0:
		return []Finding{{
			Level:    Note,
			Message:  c.say(Text{"has tools and no WebMCP origin trial token", "tem ferramentas e nenhum token do origin trial de WebMCP"}),
			Observed: c.say(Text{"no header or meta element holds a token for it", "nenhum cabeçalho ou elemento meta traz um token para ela"}),
			Fix: c.say(Text{
				"Register the site's origin for the trial, and serve the token in an Origin-Trial header or a meta element.",
				"Inscreva a origem do site no trial e sirva o token em um cabeçalho Origin-Trial ou em um elemento meta.",
			}),
		}}
	case left <= 0:
		return found(c.say(Text{"has an expired WebMCP origin trial token", "tem um token expirado do origin trial de WebMCP"}),
			c.say(Text{"the token ended on %s", "o token terminou em %s"}, end.Format(time.DateOnly)), renew)
	case left <= notice:
		return found(c.say(Text{"has a WebMCP origin trial token that ends soon", "tem um token do origin trial de WebMCP que termina em breve"}),
			c.say(Text{"the token ends on %s", "o token termina em %s"}, end.Format(time.DateOnly)), renew)
	}
	return nil
}

// trialExpiry returns when the last of a page's tokens for WebMCP ends, or 0 if it has none.
func (s *scene) trialExpiry(page *record.Page) (expiry int64) {
	for _, trial := range page.OriginTrials {
		// A site on this machine carries the tokens of where it will be deployed.
		if strings.Contains(strings.ToLower(trial.Feature), "webmcp") && (s.site.Local || trialCovers(trial, page)) {
			expiry = max(expiry, trial.Expiry)
		}
	}
	return expiry
}

func trialCovers(trial record.OriginTrial, page *record.Page) bool {
	granted, err := url.Parse(trial.Origin)
	if err != nil {
		return false
	}
	addresses := []string{page.URL}
	if trial.IsThirdParty {
		addresses = append(addresses, page.Scripts...)
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		at, err := url.Parse(address)
		if err != nil || cmp.Or(at.Port(), "443") != cmp.Or(granted.Port(), "443") {
			return false
		}
		return at.Hostname() == granted.Hostname() || trial.IsSubdomain && strings.HasSuffix(at.Hostname(), "."+granted.Hostname())
	})
}
