package browser

import "github.com/go-rod/rod/lib/proto"

// newContext is the command that makes a tab's context, which takes the environment's proxy in place of the browser's
// own. Chromium itself goes around a proxy for loopback and for names under localhost.
func (p *process) newContext() proto.TargetCreateBrowserContext {
	if p.relay == nil {
		return proto.TargetCreateBrowserContext{ProxyServer: "direct://"}
	}
	return proto.TargetCreateBrowserContext{ProxyServer: p.relay.Address}
}
