// Usage: node npm/pack.mjs VERSION BUILDS OUT
// Packs each BUILDS/SYSTEM_ARCH/webmcp-check as an npm package in OUT/platforms, and the one that picks among them in OUT.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const NAME = "webmcp-check";
const [tag, builds, out] = process.argv.slice(2);
const version = tag.replace(/^v/, "") || "0.0.0-dev";
// npm accepts a package's provenance only from the repository that it names.
const repository = `git+https://github.com/${process.env.GITHUB_REPOSITORY ?? `org/${NAME}`}.git`;

function pack(manifest, files, destination) {
  const folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
  try {
    const whole = { ...manifest, version, license: "MIT", repository: { type: "git", url: repository } };
    writeFileSync(join(folder, "package.json"), JSON.stringify(whole, null, 2) + "\n");
    for (const file of ["LICENSE", ...files]) copyFileSync(file, join(folder, basename(file)));
    mkdirSync(destination, { recursive: true });
    execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", resolve(destination)], { cwd: folder, stdio: "inherit" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const optionalDependencies = {};
for (const build of readdirSync(builds)) {
  const [os, cpu] = build.replace("amd64", "x64").split("_");
  const name = `@${NAME}/${os}-${cpu}`;
  optionalDependencies[name] = version;
  // Yarn cannot run a program from inside its archives.
  const manifest = { name, description: `The ${NAME} program for ${os} on ${cpu}`, os: [os], cpu: [cpu], preferUnplugged: true };
  pack(manifest, [join(builds, build, NAME)], join(out, "platforms"));
}

pack({
  name: NAME,
  description: "Runs a site's WebMCP tools in headless Chromium and reports what they really do",
  keywords: ["webmcp", "security", "sarif"],
  bin: { [NAME]: "launcher.cjs" },
  engines: { node: ">=18" },
  optionalDependencies,
}, ["README.md", "npm/launcher.cjs"], out);
