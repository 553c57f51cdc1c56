/** `hearth live` as a process, and a cable to its Home Assistant that can be cut. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { eventually } from "./hass.ts";
import { binary } from "./world.ts";

export class Live {
  readonly process: ChildProcess;
  readonly folder: string;
  stderr = "";

  constructor(url: string, token: string, folder: string, ...flags: string[]) {
    const env = { ...process.env, HASS_TOKEN: token };
    this.folder = folder;
    this.process = spawn(binary, ["live", "--hass", url, "--state", folder, ...flags], { env });
    this.process.stderr?.on("data", (text) => {
      this.stderr += text;
    });
    process.on("exit", () => this.process.kill("SIGKILL"));
  }

  /** Waits until it has caught up for this many times. */
  async connected(times = 1): Promise<this> {
    await eventually("a connection", () => {
      if (this.process.exitCode !== null) throw new Error(this.stderr);
      return this.stderr.split("connected to").length > times;
    });
    return this;
  }

  async end(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process.kill(signal)) await once(this.process, "exit");
  }

  /** The rows of its log, as cells. */
  rows(): string[][] {
    const log = join(this.folder, "log");
    const files = existsSync(log) ? readdirSync(log).sort() : [];
    const lines = files.flatMap((name) => readFileSync(join(log, name), "utf8").split("\n").slice(1, -1));
    return lines.map((line) => line.split(","));
  }
}

export class Cable {
  url = "";
  isCut = false;
  connections = 0;
  private readonly sockets = new Set<Socket>();

  static async to(port: number): Promise<Cable> {
    const cable = new Cable();
    const server = createServer((near) => cable.join(near, port)).listen(0, "127.0.0.1");
    await once(server.unref(), "listening");
    cable.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return cable;
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  private join(near: Socket, port: number): void {
    this.connections++;
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.sockets.add(from.unref());
      from.on("error", () => {}).on("close", () => to.destroy());
      if (this.isCut) from.destroy();
      else from.pipe(to);
    }
  }
}
