// The means to break a server on the wire. A sabotage is (request, forward, memory) => response, where `forward`
// sends a request on to the real server and `memory` lasts for the whole vector.

const STAGES = {
  manifest: /^pilotage_manifest$/,
  guide: /^pilotage_get_guide$/,
  catalog: /^pilotage_catalog$/,
  validate: /^validate_/,
  execute: /^run_/,
  trace: /^trace_/,
};

/** Puts a sabotage between the harness and a target. */
export function sabotaged(target, sabotage) {
  const memory = {};
  const wrap = (wire) => ({
    ...wire,
    exchange(text) {
      const forward = (request) => wire.exchange(typeof request === 'string' ? request : JSON.stringify(request));
      let request;
      try {
        request = JSON.parse(text);
      } catch {
        request = text;
      }
      return sabotage(request, forward, memory);
    },
  });
  const other = target.connectAsOther && { connectAsOther: () => wrap(target.connectAsOther()) };
  return { ...target, connect: () => wrap(target.connect()), ...other };
}

export const toolCall = (name, args) => ({
  jsonrpc: '2.0',
  id: 'extra',
  method: 'tools/call',
  params: { name, arguments: args },
});

/** Applies a sabotage to the requests of one stage or method whose arguments pass a test. */
export function on(stage, sabotage, when = () => true) {
  return (request, forward, memory) => {
    const hit = STAGES[stage] ? STAGES[stage].test(request.params?.name) : request.method === stage;
    return hit && when(request.params?.arguments ?? {}) ? sabotage(request, forward, memory) : forward(request);
  };
}

/** Edits the answer: the structuredContent of a tool, or the result of another method. */
export function editAnswer(stage, edit, when) {
  const sabotage = async (request, forward, memory) => {
    const response = await forward(request);
    edit(response.result.structuredContent ?? response.result, request.params?.arguments, memory, response.result);
    return response;
  };
  return on(stage, sabotage, when);
}

/** Edits the arguments on their way in, which makes the real server misbehave in earnest. */
export function editArguments(stage, edit, when) {
  const sabotage = (request, forward, memory) => {
    edit(request.params.arguments, memory);
    return forward(request);
  };
  return on(stage, sabotage, when);
}

/** Makes the server overlook an argument. */
export const ignore = (stage, name) => editArguments(stage, (args) => delete args[name]);

/** Answers on the carrier channel. */
export const carrierError = (stage, code, when) =>
  on(stage, async ({ id }) => ({ jsonrpc: '2.0', id, error: { code, message: 'No.' } }), when);

/** Sets `isError` on an answer that is no error. */
export const flagAsError = (stage) => editAnswer(stage, (_body, _args, _memory, result) => (result.isError = true));

export const changeKind = (stage, kind) => editAnswer(stage, (body) => body.error && (body.error.kind = kind));

const NOTIFY = { id: 'leak', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Leaked' } };

/** Gives the right answer, but has an effect as well. */
export function withEffect(stage, effect = toolCall('run_flow', { flow: { steps: [NOTIFY] }, mode: 'immediate' })) {
  return on(stage, async (request, forward) => {
    await forward(effect);
    return forward(request);
  });
}

/** Applies several sabotages, the first outermost. */
export function all(first, ...rest) {
  if (rest.length === 0) return first;
  return (request, forward, memory) => first(request, (inner) => all(...rest)(inner, forward, memory), memory);
}
