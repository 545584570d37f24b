// Requests to the node that served the page. A failure is an Error whose message is for the operator.

const request = (path, options, seconds) => fetch(path, { ...options, signal: AbortSignal.timeout(1000 * seconds) });

const fail = (message) => () => {
  throw new Error(message);
};

/** `unclear` is the message for an answer that does not say what the node did. */
async function json(response, unclear) {
  const body = await response.json().catch(() => undefined);
  if (response.ok && body) return body;
  // The console's own refusals are sentences. Others come from a login or a proxy in front of it.
  const fromConsole = response.headers.has('Content-Security-Policy');
  if (fromConsole && body?.error) throw new Error(body.error);
  if (response.status >= 500 || (fromConsole && response.ok)) throw new Error(unclear);
  throw new Error(`The server answered ${response.status} in its place. You may have to reload and log in.`);
}

export async function fetchOverview() {
  const silent = 'It does not answer.';
  return json(await request('api/fleet', {}, 4).catch(fail(silent)), silent);
}

export async function act(action, fields, token) {
  const headers = { 'Content-Type': 'application/json', 'Seawall-Token': token };
  // A server with CSRF protection of its own says with the page which header it wants.
  const page = await request('./', {}, 4).catch(fail('The node does not answer. Nothing was sent, so nothing was done.'));
  const csrf = page.headers.get('Seawall-Csrf');
  if (csrf) {
    const [name, value] = csrf.split(' ');
    headers[name] = value;
  }
  const unclear = action === 'look'
    ? 'No answer came.'
    : 'The request was sent, but no answer came, so it may have been carried out. Look at Recent actions before you repeat it.';
  return json(await request(`api/${action}`, { method: 'POST', headers, body: JSON.stringify(fields) }, 30).catch(fail(unclear)), unclear);
}
