/** What tests and benchmarks share: paths, the command line, a static server and a browser. */

import { execFileSync, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
export const data = process.env.HEARTH_DATA ?? resolve(root, "../shared/data");
/** A reason to skip, or false. */
export const noData = !existsSync(data) && `the real data is not at ${data}`;
export const binary = process.env.HEARTH_BIN ?? join(root, "target/debug/hearth");

const folder = mkdtempSync(join(tmpdir(), "hearth-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function scratch(name = ""): string {
  return join(folder, name);
}

export function hearth(...args: string[]): string {
  return execFileSync(binary, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}

export function attempt(args: string[], input?: string): SpawnSyncReturns<string> {
  return spawnSync(binary, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30, input });
}

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);
}

export async function listen(handler: RequestListener): Promise<string> {
  const server = createServer(handler).listen(0, "127.0.0.1").unref();
  server.on("connection", (socket) => socket.unref());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder under a sub-path, with no header but the content type, and gives its address. */
export async function serve(site = join(root, "dist")): Promise<string> {
  const base = "/some/sub/path/";
  const origin = await listen((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = join(site, pathname.slice(base.length) || "index.html");
    if (!pathname.startsWith(base) || !existsSync(file)) return response.writeHead(404).end();
    return response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  return origin + base;
}

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A reason to skip, or false. */
export const noFirefox = !onPath("firefox") && "Firefox is not installed";

/** An ordinary Firefox, over WebDriver BiDi. Playwright is pinned, since 1.65 sends a command that Firefox lacks. */
export function launchFirefox(): Promise<Browser> {
  return firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox") });
}
