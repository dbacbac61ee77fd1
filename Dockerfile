FROM --platform=${BUILDPLATFORM:-linux} docker.io/library/golang:1.26-bookworm AS build
ARG TARGETARCH
ARG VERSION
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH GOTOOLCHAIN=auto \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /webmcp-check ./cmd/webmcp-check

FROM docker.io/library/debian:bookworm-slim

# Chromium's package asks for desktop tools that bring in Mesa and LLVM, and git's for Perl. Nothing here runs them,
# so an empty package takes their place. Vulkan's debugging layers and git's servers go too.
RUN mkdir -p /tmp/unused/DEBIAN \
 && printf '%s\n' 'Package: unused-dependencies' 'Version: 1' 'Architecture: all' 'Maintainer: webmcp-check' \
      'Provides: x11-utils, xdg-utils, perl, liberror-perl' 'Description: stands for packages that are never run' \
      >/tmp/unused/DEBIAN/control \
 && dpkg-deb --build /tmp/unused /tmp/unused.deb \
 && dpkg --install /tmp/unused.deb \
 && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      ca-certificates chromium-headless-shell fonts-liberation git tini \
 && apt-get clean \
 && rm -rf /tmp/unused* /var/lib/apt/lists/* /var/cache/debconf/*-old \
      /usr/lib/chromium/libVkLayer_khronos_validation.so /usr/lib/chromium/libVkICD_mock_icd.so \
 && for tool in scalar git-daemon git-http-backend git-http-fetch git-http-push git-imap-send git-shell; do \
      rm -f /usr/bin/$tool /usr/lib/git-core/$tool; \
    done

COPY --from=docker.io/library/node:24-bookworm-slim /usr/local/bin/node /usr/local/bin/node
COPY --from=docker.io/library/node:24-bookworm-slim /usr/local/lib/node_modules /usr/local/lib/node_modules

# The action is root and the checkout is the runner's, which git refuses unless told. The start command runs as
# the runner's user, usually 1000 or 1001, and Node's os.userInfo() throws for a user who has no name.
RUN cd /usr/local/bin \
 && ln -s ../lib/node_modules/npm/bin/npm-cli.js npm \
 && ln -s ../lib/node_modules/npm/bin/npx-cli.js npx \
 && for tool in corepack pnpm yarn; do ln -s ../lib/node_modules/corepack/dist/$tool.js $tool; done \
 && git config --system safe.directory '*' \
 && useradd --uid 1000 --no-log-init --home-dir /github/home user \
 && useradd --uid 1001 --no-log-init --home-dir /github/home runner
ENV COREPACK_ENABLE_DOWNLOAD_PROMPT=0

COPY --from=build /webmcp-check /usr/local/bin/webmcp-check

# No shell may come between the runner and the action: sh drops variables such as INPUT_FAIL-ON.
ENTRYPOINT ["/usr/bin/tini", "-s", "--", "/usr/local/bin/webmcp-check", "action"]
