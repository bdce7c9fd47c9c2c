// Calls the server. Every failure becomes an error whose message can be shown as it is.

import { askForToken, authorization } from "./token.js";

const ADVICE = {
  401: "This server answers only with its token.",
  413: "This is too large for the server. Try a shorter text.",
  429: "The server is busy. Try again in a moment.",
};

async function call(path, { body, signal }) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const headers = { ...(post && { "Content-Type": "application/json" }), ...authorization() };
  const response = await fetch(path, { ...post, headers, signal }).catch(() => {
    throw new Error("The server did not answer. Is “rte serve” still running?");
  });
  // A proxy in front of the server may answer with something other than JSON.
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (response.status === 401 && (await askForToken())) return call(path, { body, signal });
  const advice = ADVICE[response.status];
  if (!answer?.error)
    throw new Error(advice ?? `The server answered with status ${response.status}.`);
  if (response.status === 413) throw new Error(`${advice} (${answer.error})`);
  throw new Error(advice ?? `The server could not do this: ${answer.error}`);
}

export const check = (pair, signal) => call("check", { body: pair, signal });
export const trees = (pair, signal) => call("trees", { body: pair, signal });
export const query = (fields, signal) => call(`query?${new URLSearchParams(fields)}`, { signal });

/**
 * A runner of tasks of which only the latest counts: a new one aborts the one before. A failure is
 * written into `alert`, and `onFailure` is called.
 */
export function latest(alert, onFailure) {
  let controller;
  return async (task) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    alert.textContent = "";
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      alert.textContent = error.message;
      onFailure();
    }
  };
}
