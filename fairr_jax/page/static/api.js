// Requests to the server. Each comes back with its reply or an `error`, and throws only if aborted.
async function request(path, options) {
  try {
    return await (await fetch(path, options)).json();
  } catch {
    options?.signal?.throwIfAborted();
    return { error: "No reply. Is fairr serve still running?" };
  }
}

export const get = (path) => request(path);

// Aborting closes the connection, at which the server drops the work.
export function post(path, fields, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields), signal });
}

export function upload(path, file, reader) {
  const headers = { "Content-Type": "application/octet-stream" };
  const query = new URLSearchParams({ name: file.name, reader });
  return request(`${path}?${query}`, { method: "POST", headers, body: file });
}
