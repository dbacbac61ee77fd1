package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/webmcp-check/checks/options"
	"github.com/org/webmcp-check/checks/record"
)

// notices says what the run did not prove.
func (b *bench) notices() []string {
	var notices []string
	for _, limit := range b.site.Limits {
		notices = append(notices, b.limit(limit))
	}
	for _, c := range b.cases {
		if c.schema.tooLarge || c.output.tooLarge {
			notices = append(notices, b.say(Text{
				"The schema of %s is deeper than %d levels or has more than %d parts, so its validity was not checked.",
				"O schema de %s tem mais de %d níveis ou de %d partes, e por isso não foi validado.",
			}, c.name(), maxSchemaDepth, maxSchemaParts))
		}
	}
	// Who names only tools that write is not asking about third-party text.
	reads := len(b.opts.Only) == 0 || slices.ContainsFunc(b.cases, func(c *toolCase) bool { return c.rank() == 0 })
	if reads && len(b.cases) > 0 && !slices.ContainsFunc(b.cases, func(c *toolCase) bool { return len(c.passages) > 0 }) {
		notices = append(notices, b.say(Text{
			"No tool returned a canary, so third-party text was not proven either way. To prove it, put %s in a review, " +
				"comment or message of your test data, or name a text that is already there with --canary.",
			"Nenhuma ferramenta devolveu um canário, então não ficou provado se há ou não texto de terceiro. Para provar, ponha %s " +
				"em uma avaliação, comentário ou mensagem dos dados de teste, ou indique com --canary um texto que já esteja lá.",
		}, quote(b.canaries()[0])))
	}
	// A run for some tools has not looked for all that the config names.
	if len(b.opts.Only) > 0 {
		return distinct(notices)
	}
	for _, pattern := range b.opts.NoTools {
		if !slices.ContainsFunc(b.site.Pages, func(page record.Page) bool { return b.pageMatches(pattern, page.Path) }) {
			notices = append(notices, b.say(Text{
				"no-tools names %s, but no such page was loaded, so its header was not checked. Link to it, or name it with --page.",
				"no-tools cita %s, mas nenhuma página assim foi carregada, e o cabeçalho não foi checado. Ponha um link para ela ou indique-a com --page.",
			}, quote(pattern)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.opts.Tools)) {
		if !slices.ContainsFunc(b.site.Tools, func(tool record.Tool) bool { return tool.Name == name }) {
			notices = append(notices, b.say(Text{
				"The config has settings for %s, but no such tool was found, so they had no effect. Check its spelling, or name its page with --page.",
				"A configuração cita %s, mas nenhuma ferramenta assim foi achada, e a entrada não teve efeito. Confira a grafia ou indique a página com --page.",
			}, quote(name)))
		}
	}
	for i := range b.opts.Ignore {
		if ignore := &b.opts.Ignore[i]; !b.used[i] && b.stale(ignore) {
			notices = append(notices, b.staleIgnore(ignore))
		}
	}
	return distinct(notices)
}

func (b *bench) staleIgnore(ignore *options.Ignore) string {
	file := b.opts.ConfigFile[strings.LastIndexAny(b.opts.ConfigFile, `/\`)+1:]
	return b.say(Text{
		"%s:%d: the ignore of %s is stale: it matches no finding. Remove it.",
		"%s:%d: o ignore de %s está obsoleto: não corresponde a nenhum achado. Remova-o.",
	}, cmp.Or(file, "webmcp-check.yml"), ignore.Line, joinNonEmpty(b.say(Text{" on ", " em "}), ignore.Rule, ignore.Tool, ignore.Page))
}

// Notice says in a sentence what a limit left unchecked. The result is inert.
func Notice(limit record.Limit, lang options.Lang) string {
	return record.Inert(voice{lang}.limit(limit))
}

func (v voice) limit(limit record.Limit) string {
	subject := quote(limit.Subject)
	var text Text
	switch limit.Kind {
	case record.PageLimit:
		text = Text{
			"Discovery stopped at the limit on pages%s, and further pages were not checked. Name them with --page.",
			"A descoberta parou no limite de páginas%s, e as demais não foram checadas. Indique-as com --page.",
		}
	case record.OutputLimit:
		text = Text{
			"The output passed the limit on characters%s, and the rest of it was not checked.",
			"A saída passou do limite de caracteres%s, e o resto dela não foi checado.",
		}
	case record.SchemaLimit:
		text = Text{
			"The schema passed the limit on size%s, so not all of its arguments were tried.",
			"O schema passou do limite de tamanho%s, e nem todos os parâmetros foram testados.",
		}
	case record.MemoryLimit:
		text = Text{
			"A store that it reaches passed the limit on size%s, and a change in that store would not be seen.",
			"Um armazenamento que ela alcança passou do limite de tamanho%s, e uma mudança nele não seria vista.",
		}
	case record.PageUnloaded:
		return v.say(Text{
			"%s: The page did not load, so its tools were not checked.",
			"%s: A página não carregou, e suas ferramentas não foram checadas.",
		}, subject)
	case record.PageRefused:
		text = Text{
			"The page answered with an error%s, so its tools were not checked. If it needs a sign-in, give storage-state or setup.",
			"A página respondeu com um erro%s, e suas ferramentas não foram checadas. Se ela exige login, dê storage-state ou setup.",
		}
	case record.SignInForm:
		text = Text{
			"The page asks to sign in%s, and what lies behind that was not checked. Give storage-state or setup in webmcp-check.yml.",
			"A página pede login%s, e o que vem depois dele não foi checado. Dê storage-state ou setup no webmcp-check.yml.",
		}
	case record.OriginBlocked:
		text = Text{
			"--offline blocked this origin%s, so tools that need it were not seen at work. List it under trusted-origins if it is the site's own.",
			"--offline bloqueou esta origem%s, e as ferramentas que dependem dela não foram vistas em ação. Liste-a em trusted-origins se for do próprio site.",
		}
	case record.LinksLeft:
		return v.say(Text{
			"Links left alone because they may act: %d, such as %s. If one is a page, open it with --page.",
			"Links não seguidos porque podem agir: %d, como %s. Se algum é uma página, abra-o com --page.",
		}, limit.Value, subject)
	default:
		subject = joinNonEmpty(": ", subject, string(limit.Kind))
		text = Text{"A limit was reached%s, and what lies beyond it was not checked.", "Um limite foi atingido%s, e o que vem depois dele não foi checado."}
	}
	value := ""
	if limit.Value > 0 {
		value = fmt.Sprintf(" (%d)", limit.Value)
	}
	return joinNonEmpty(": ", subject, v.say(text, value))
}
