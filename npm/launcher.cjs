#!/usr/bin/env node
// Runs the webmcp-check of this platform, which npm installs as an optional dependency.
"use strict";

const { spawn } = require("node:child_process");
const { name, optionalDependencies } = require("./package.json");

// The program's own code for a run that checked nothing. 1 would read as a finding.
const BROKE_OFF = 2;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

function fail(message) {
  console.error(`${name}: ${message}`);
  process.exit(BROKE_OFF);
}

function findProgram() {
  const platform = `${process.platform}-${process.arch}`;
  const dependency = `@${name}/${platform}`;
  if (!(dependency in optionalDependencies)) {
    fail(`there is no build for ${platform}. It runs on Linux and macOS, x64 and arm64; on Windows, use WSL`);
  }
  try {
    return require.resolve(`${dependency}/${name}`);
  } catch {
    fail(`${dependency} is not installed. Install ${name} again on this machine, without --omit=optional`);
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
// The program must get to end its browser and its server, and to put a database back.
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot run ${error.path} (${error.code}). Install ${name} again`));
child.on("exit", (code, signal) => (signal ? fail(`the program was ended by ${signal}`) : process.exit(code)));
