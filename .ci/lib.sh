# Shared by the scripts in this folder, which run at the repository's root.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2034
cache=$HOME/.cache/webmcp-check

say() { echo "==> $*" >&2; }

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    has sudo || fail "this needs root and there is no sudo; run as root: $*"
    sudo "$@"
  fi
}

# apt_get refreshes the package lists, which a new machine lacks, and then runs apt-get.
apt_get() {
  as_root apt-get update -qq || say "Some package lists could not be refreshed"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

# need COMMAND [PACKAGE...] installs the packages, by default the command's namesake, when the command is missing.
need() {
  local command=$1
  # Debian keeps PostgreSQL's server programs off the PATH.
  if PATH=$PATH:/usr/sbin:/sbin$(printf ':%s' /usr/lib/postgresql/*/bin) has "$command"; then return; fi
  if [ $# -gt 1 ]; then shift; fi
  has apt-get || fail "$command is missing; install it with this system's package manager and try again"
  say "Installing $* with apt"
  apt_get install "$@"
}
