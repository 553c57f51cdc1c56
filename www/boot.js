import init from "./hearth-lab.js";

await init();
