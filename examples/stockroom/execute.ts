import { z } from 'zod';
import type { Shelves } from './catalog.ts';
import { defineTool, requestError, type Answer } from './mcp.ts';
import { check, fault, isValid, LANGUAGE, PROGRAM, type Diagnostic, type Step, type Stockroom } from './smallest.ts';

interface Outcome {
  ok: boolean;
  status: string;
  error: string | null;
}

/** A started Run, with every step in full. */
export interface Run {
  run_id: string;
  outcome: Outcome;
  steps: { id: string; calls: string; input: unknown; output: unknown; outcome: Outcome }[];
}

export interface Runner {
  newRunId(): string;
  /** Keeps a Run for fetching. Without it the retention is `none`. */
  keep?(run: Run): void;
  /** Without these, `idempotency_key` is not declared. */
  keys?: {
    /** Gives the answer to a request whose key has been used. */
    recall(request: Request): Answer | undefined;
    remember(request: Request, answer: Answer): void;
  };
  /** Finds a promoted order that the caller may use. */
  promoted?(ref: string): { order: unknown; hasDrifted(): boolean } | undefined;
}

const SUCCESS: Outcome = { ok: true, status: 'success', error: null };

const CLOSED_SETS = `## Outcomes

The statuses of a Run:

- \`success\`: ok. Every step ran.
- \`validation_error\`, \`catalog_drift\`, \`promotion_drift\`: not ok, refused with no effects. The last is only for a \`program_ref\`.
- \`partial\`: not ok. A step failed, and the effects of the steps before it stay.
- \`error\`: not ok, effects possible. No Run ends so here.

The statuses of a step are \`success\` and \`error\`. A step fails, with no effect, if it takes more than is in stock.
A Run has no \`output\`; the output of a step is the stock that is left. A \`summary\` trace truncates outputs by leaving them out.
An inline order has no convention for binding \`input\`, so any input is rejected.`;

/** Every reserved member has its JSON type and no more. The handler judges the values (loop-schema-types-only). */
const Request = z.object({
  order: z.unknown().optional(),
  program_ref: z.string().optional(),
  input: z.unknown().optional(),
  context: z.unknown().optional(),
  trace_level: z.string().optional(),
  expected_catalog_version: z.string().optional(),
  idempotency_key: z.string().optional(),
  test_run: z.boolean().optional(),
  mode: z.string().optional(),
  store: z.boolean().optional(),
});
export type Request = z.infer<typeof Request>;

/** Stage 1 of II 6.5.2. Gives the request error or the replay, if there is one. */
function firstStage(request: Request, runner: Runner): Answer | undefined {
  const { order, program_ref, trace_level = 'full', store } = request;
  if ((order === undefined) === (program_ref === undefined)) {
    return requestError('invalid_request', 'Send exactly one of "order" and "program_ref".');
  }
  if (program_ref !== undefined && !runner.promoted?.(program_ref))
    return requestError('not_found', 'No such program. Send the order itself.');
  if (!['none', 'summary', 'full'].includes(trace_level)) {
    return requestError('invalid_request', 'The trace levels are "none", "summary" and "full".');
  }
  const lacking = ['test_run', 'mode', ...(runner.keys ? [] : ['idempotency_key'])];
  const undeclared = lacking.find((name) => name in request);
  if (undeclared) return requestError('invalid_request', `Leave out "${undeclared}": it is not declared here.`);
  if (store && !runner.keep) return requestError('unsupported', 'The retention is "none", so no Run can be stored.');
  return runner.keys?.recall(request);
}

/** Stage 5. Runs the steps in turn, and stops at the first that fails. */
function run(shelves: Shelves, steps: Step[], run_id: string): Run {
  const traced: Run['steps'] = [];
  for (const { id, item: calls, ...input } of steps) {
    const item = shelves.find(calls);
    const wanted = input.do === 'take' ? input.amount : 0;
    if (!item || wanted > item.stock) {
      const error = `Fewer than ${wanted} of "${calls}" are in stock.`;
      traced.push({ id, calls, input, output: null, outcome: { ok: false, status: 'error', error } });
      return { run_id, outcome: { ok: false, status: 'partial', error }, steps: traced };
    }
    item.stock = input.do === 'scrap' ? 0 : item.stock - wanted;
    traced.push({ id, calls, input, output: { stock: item.stock }, outcome: SUCCESS });
  }
  return { run_id, outcome: SUCCESS, steps: traced };
}

/** Writes a Run at a trace level. Both doors answer through this. */
export function atLevel({ run_id, outcome, steps }: Run, level: string): Answer {
  if (level === 'none') return { run_id, outcome };
  const shown = level === 'full' ? steps : steps.map(({ input, output, ...rest }) => rest);
  return { run_id, outcome, trace: { run_id, level, steps: shown } };
}

/** Step 4. Orders run, through the five stages of II 6.5.2. */
export function addExecute(stockroom: Stockroom, shelves: Shelves, runner: Runner): void {
  function refuse(status: string, error: string, diagnostics?: Diagnostic[]): Answer {
    return { run_id: runner.newRunId(), outcome: { ok: false, status, error }, diagnostics };
  }

  function execute(request: Request): Answer {
    const { expected_catalog_version: expected, program_ref, input, trace_level = 'full', store } = request;
    const early = firstStage(request, runner);
    if (early) return early;
    if (expected !== undefined && expected !== shelves.catalogVersion()) {
      return refuse('catalog_drift', 'catalog version mismatch');
    }
    const promoted = program_ref === undefined ? undefined : runner.promoted?.(program_ref);
    if (promoted?.hasDrifted())
      return refuse('promotion_drift', 'An item of this order has changed. Promote it again.');
    return check(stockroom, { ...request, ...promoted }, (checked) => {
      if (!isValid(checked)) return refuse('validation_error', 'The order is invalid.', checked.diagnostics);
      if (input !== undefined && !(promoted && JSON.stringify(input) === '{}')) {
        const finding = fault('input_binding', '', 'An order takes no input. Leave it out.');
        return refuse('validation_error', 'The input is invalid.', [finding]);
      }
      const started = run(shelves, checked.steps, runner.newRunId());
      if (store !== false) runner.keep?.(started);
      const answer = atLevel(started, trace_level);
      runner.keys?.remember(request, answer);
      return answer;
    });
  }

  Object.assign(stockroom.entry, { execution: 'immediate', trace: 'full', retention: 'none' });
  stockroom.entry.loop.execute = 'run_order';
  stockroom.entry.capabilities.execute = true;
  stockroom.closedSets.push(CLOSED_SETS);
  stockroom.tools.push(
    defineTool({
      name: 'run_order',
      description: `The execute stage for ${LANGUAGE}. Runs an order now, and returns its outcome and trace.`,
      input: Request,
      returns: [['run_id', 'outcome']],
      program: PROGRAM,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
      answer: execute,
    }),
  );
}
