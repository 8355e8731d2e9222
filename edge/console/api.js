// The client of the server's HTTP API.
import { translate } from "./messages.js";

export class UnauthorizedError extends Error {}

/** A plain object `body` is sent as JSON. Throws unless the response status is 2xx. */
export async function sendRequest(path, method = "GET", body = undefined) {
  const headers = localStorage.accessKey ? { Authorization: `Bearer ${localStorage.accessKey}` } : {};
  if (body?.constructor === Object) {
    body = JSON.stringify(body);
    headers["Content-Type"] = "application/json";
  }
  const response = await fetch(path, { method, body, headers }).catch(() => {
    throw new Error(translate("offline"));
  });
  if (response.status === 401) throw new UnauthorizedError();
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).detail ?? response.statusText);
  return response;
}

export const fetchJson = async (...request) => (await sendRequest(...request)).json();

/** Downloads through a blob URL, because a plain link cannot send the Authorization header. */
export async function downloadFile(path, fileName) {
  const response = await sendRequest(path);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
