interface NodeProcess {
  getBuiltinModule?(name: "node:fs"): { readFileSync(url: URL): BufferSource };
}

/** Node cannot fetch a file, so it reads the module itself. Bundlers never see an import of `node:fs`. */
export function source(url: URL): { module_or_path: URL | BufferSource } {
  const { process } = globalThis as { process?: NodeProcess };
  const fs = url.protocol === "file:" ? process?.getBuiltinModule?.("node:fs") : undefined;
  return { module_or_path: fs ? fs.readFileSync(url) : url };
}
