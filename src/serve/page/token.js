// Asks for the server's token, and keeps it for as long as the page is open.

import { byId } from "./dom.js";

let token = "";
let asking = null;

export const authorization = () => (token ? { Authorization: `Bearer ${token}` } : {});

/** Resolves to whether a token was entered. Requests that are refused together share one dialog. */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    const [dialog, input] = [byId("token-dialog"), byId("token")];
    const finish = () => {
      const entered = dialog.returnValue === "send";
      [token, input.value, asking] = [entered ? input.value.trim() : "", "", null];
      resolve(entered);
    };
    byId("token-error").textContent = token ? "The server refused that token." : "";
    dialog.returnValue = "";
    dialog.addEventListener("close", finish, { once: true });
    dialog.showModal();
  });
  return asking;
}
