/** A real Home Assistant on loopback, for tests and benchmarks. */

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { root, scratch } from "./world.ts";

/** A reason to skip, or false. */
export const noHass =
  !existsSync(join(root, ".tools/home-assistant/py")) && "Home Assistant is not installed; that needs micromamba";

// biome-ignore lint/suspicious/noExplicitAny: Home Assistant's messages have no published types.
export type Json = any;
/** An entity, its state, and the time in seconds since 1970. */
export type Row = [string, string, number];

const SCRIPT = join(root, "tests/support/home-assistant.sh");

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Asks again until the answer is truthy, and gives it. */
export async function eventually<T>(what: string, ask: () => T | Promise<T>, seconds = 90): Promise<T> {
  for (const deadline = Date.now() + seconds * 1e3; Date.now() < deadline; await sleep(100)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`never happened: ${what}`);
}

export class Hass {
  readonly folder: string;
  readonly port: number;
  readonly url: string;
  token = "";
  /** The data of every `hearth_alert` event since the first start. */
  readonly alerts: Json[] = [];
  private socket?: WebSocket;
  private lastId = 0;
  private readonly waiting = new Map<number, (message: Json) => void>();

  private constructor(port: number) {
    [this.folder, this.port, this.url] = [scratch(`hass-${port}`), port, `http://127.0.0.1:${port}`];
  }

  /** A fresh home with the demonstration's devices. It is stopped when this process ends. */
  static async create(): Promise<Hass> {
    const hass = new Hass(await freePort());
    process.prependListener("exit", () => execFileSync(SCRIPT, ["stop", hass.folder]));
    await hass.start();
    return hass;
  }

  async start(): Promise<void> {
    await promisify(execFile)(SCRIPT, ["start", this.folder, String(this.port)]);
    this.token = readFileSync(join(this.folder, "token"), "utf8");
    const socket = new WebSocket(`ws://127.0.0.1:${this.port}/api/websocket`);
    this.socket = socket;
    await new Promise<void>((resolve) => {
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "auth_required") socket.send(JSON.stringify({ type: "auth", access_token: this.token }));
        else if (message.type === "auth_ok") resolve();
        else if (message.type === "event") this.alerts.push(message.event.data);
        else this.waiting.get(message.id)?.(message);
      };
    });
    await this.ask("subscribe_events", { event_type: "hearth_alert" });
  }

  async stop(): Promise<void> {
    this.socket?.close();
    await promisify(execFile)(SCRIPT, ["stop", this.folder]);
  }

  async ask(type: string, fields: object = {}): Promise<Json> {
    const id = ++this.lastId;
    this.socket?.send(JSON.stringify({ id, type, ...fields }));
    const answer = await new Promise<Json>((resolve) => this.waiting.set(id, resolve));
    this.waiting.delete(id);
    if (answer.error) throw new Error(`${type}: ${answer.error.message}`);
    return answer.result;
  }

  async rest(path: string, body?: object, method = body ? "POST" : "GET"): Promise<Json> {
    const headers = { authorization: `Bearer ${this.token}` };
    return (await fetch(this.url + path, { method, headers, body: JSON.stringify(body) })).json();
  }

  /** `undefined` if there is no such entity. */
  async state(entity: string): Promise<string | undefined> {
    return (await this.rest(`/api/states/${entity}`)).state;
  }

  /** Keeps the entity's attributes, unless others are given. */
  async set(entity: string, state: string, attributes?: object): Promise<void> {
    const path = `/api/states/${entity}`;
    await this.rest(path, { state, attributes: attributes ?? (await this.rest(path)).attributes });
  }

  async pulse(entity: string): Promise<void> {
    await this.set(entity, "on");
    await this.set(entity, "off");
  }

  async notifications(): Promise<string[]> {
    return (await this.ask("persistent_notification/get")).map((each: Json) => `${each.title}: ${each.message}`);
  }

  /** Sets an integration up, as its dialog would, with these answers to its steps. */
  async integrate(handler: string, ...steps: object[]): Promise<void> {
    const { flow_id } = await this.rest("/api/config/config_entries/flow", { handler });
    for (const step of steps) await this.rest(`/api/config/config_entries/flow/${flow_id}`, step);
  }

  update(entity_id: string, fields: object): Promise<Json> {
    return this.ask("config/entity_registry/update", { entity_id, ...fields });
  }

  /** Puts an entity's device in an area, and gives the device's id. */
  async place(entity_id: string, area_id: string): Promise<string> {
    const { device_id } = await this.ask("config/entity_registry/get", { entity_id });
    await this.ask("config/device_registry/update", { device_id, area_id });
    return device_id;
  }

  /** A sensor with an entry in the registry. It is off after each start. */
  async addSensor(name: string, device_class: string, area_id: string): Promise<string> {
    await this.integrate("template", { next_step_id: "binary_sensor" }, { name, state: "{{ false }}", device_class });
    const entity = `binary_sensor.${name.toLowerCase().replaceAll(" ", "_")}`;
    await eventually(entity, () => this.state(entity));
    await this.update(entity, { area_id });
    return entity;
  }

  /** Stops Home Assistant, and starts it with these rows as the whole history of their entities. */
  async backdate(rows: Row[]): Promise<void> {
    await this.stop();
    const database = new DatabaseSync(join(this.folder, "config/home-assistant_v2.db"), {
      enableForeignKeyConstraints: false,
    });
    const idOf = database.prepare("select metadata_id as id from states_meta where entity_id = ?");
    const ids = new Map([...new Set(rows.map(([entity]) => entity))].map((entity) => [entity, idOf.get(entity)?.id]));
    const insert = database.prepare("insert into states (metadata_id, state, last_updated_ts) values (?, ?, ?)");
    database.exec(`begin; delete from states where metadata_id in (${[...ids.values()]})`);
    for (const [entity, state, seconds] of rows) insert.run(ids.get(entity) ?? null, state, seconds);
    database.exec("commit");
    database.close();
    await this.start();
  }

  /** The token of a new user who is no administrator. */
  async guestToken(): Promise<string> {
    const { user } = await this.ask("config/auth/create", { name: "Guest", group_ids: ["system-users"] });
    const login = { username: "guest", password: "guest-password" };
    await this.ask("config/auth_provider/homeassistant/create", { user_id: user.id, ...login });
    const client_id = `${this.url}/`;
    const flow = { client_id, handler: ["homeassistant", null], redirect_uri: client_id };
    const { flow_id } = await this.rest("/auth/login_flow", flow);
    const { result } = await this.rest(`/auth/login_flow/${flow_id}`, { client_id, ...login });
    const body = new URLSearchParams({ grant_type: "authorization_code", code: result, client_id });
    const answer: Json = await (await fetch(`${this.url}/auth/token`, { method: "POST", body })).json();
    return answer.access_token;
  }
}

/** Two floors, four rooms with a motion sensor each, and two lights with rooms. Gives the sensors. */
export async function furnish(hass: Hass): Promise<string[]> {
  await hass.ask("config/floor_registry/create", { name: "Ground", level: 0 });
  await hass.ask("config/floor_registry/create", { name: "First", level: 1, aliases: ["the gallery"] });
  const existing: Json[] = await hass.ask("config/area_registry/list");
  const sensors = [];
  for (const [name, floor_id] of Object.entries({
    Kitchen: "ground",
    Den: "ground",
    Bedroom: "first",
    Bathroom: "first",
  })) {
    const known = existing.find((area) => area.name === name);
    const fields = { name, floor_id, aliases: name === "Den" ? ["snug"] : [], area_id: known?.area_id };
    const { area_id } = await hass.ask(`config/area_registry/${known ? "update" : "create"}`, fields);
    sensors.push(await hass.addSensor(`${name} motion`, "motion", area_id));
  }
  await hass.update("light.bed_light", { aliases: [null, "old faithful"] });
  await hass.place("light.bed_light", "bedroom");
  await hass.place("light.ceiling_lights", "den");
  return sensors;
}

/** Made-up movement around the clock: the sensors fire in turn, up to `end` in seconds since 1970. */
export function restlessDays(sensors: string[], days: number, end: number, everySeconds = 300): Row[] {
  const count = Math.floor((days * 86_400) / everySeconds);
  return Array.from({ length: count }).flatMap((_, index): Row[] => {
    const [sensor, at] = [sensors[index % sensors.length], end - (count - index) * everySeconds];
    return [
      [sensor, "on", at],
      [sensor, "off", at + everySeconds / 10],
    ];
  });
}
