// Requests to the node that served the page. A failure is an Error whose message is for the operator.

async function request(path, options, seconds) {
  try {
    return await fetch(path, { ...options, signal: AbortSignal.timeout(1000 * seconds) });
  } catch {
    throw new Error('It does not answer.');
  }
}

async function json(response) {
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  // The console's own refusals are sentences. Others come from a login or a proxy in front of it.
  const own = response.headers.has('Content-Security-Policy') && body?.error;
  throw new Error(own || `The server answered ${response.status} in its place. You may have to reload and log in.`);
}

export const fetchOverview = async () => json(await request('api/fleet', {}, 4));

export async function act(action, fields, token) {
  const headers = { 'Content-Type': 'application/json', 'Seawall-Token': token };
  // A server with CSRF protection of its own says with the page which header it wants.
  const csrf = (await request('./', {}, 4)).headers.get('Seawall-Csrf');
  if (csrf) {
    const [name, value] = csrf.split(' ');
    headers[name] = value;
  }
  return json(await request(`api/${action}`, { method: 'POST', headers, body: JSON.stringify(fields) }, 30));
}
