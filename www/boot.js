import init from "./hearth-lab.js";

const SOCKET = /^wss?:\/\/[a-z0-9.-]+:\d+\/api\/websocket$/;

/** The one Home Assistant that the user has named, if any. `page/hass/policy.rs` writes both records. */
function allowedSocket() {
  try {
    const socket = sessionStorage.getItem("hearth-hass") ?? JSON.parse(localStorage.getItem("hearth-hass")).socket;
    return SOCKET.test(socket) ? socket : "";
  } catch {
    return "";
  }
}

// A request must pass every policy. The page's own allows any WebSocket, and this one narrows that before the lab runs.
const policy = document.createElement("meta");
policy.httpEquiv = "Content-Security-Policy";
policy.dataset.socket = allowedSocket();
policy.content = `connect-src 'self' ${policy.dataset.socket}`;
document.head.append(policy);

await init();
