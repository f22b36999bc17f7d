import { declares } from '../../protocol/capabilities.ts';
import { EXTENSION_KEY } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { RiskHints } from '../../protocol/wire.ts';
import type { ArgumentSchema, Declaration, Language, OwnTool } from '../../server/language.ts';
import type { Session } from '../../server/operations.ts';
import { READ_ONLY, shapes, type Tool } from './tool.ts';

const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

/** Makes the loop tools of a Language and its own tools. Reserved members get a type and no more (III 4.6). */
export function languageTools(session: Session, language: Language): Tool[] {
  const { declaration, tools = [] } = language;
  const { loop, name } = declaration;
  const verbatim = verbatimArguments(language);
  const wrapped = [declaration.argument, 'input', 'context'].filter((member) => !verbatim.includes(member));
  const own = tools.map((tool): Tool => ({
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: tool.inputSchema,
    results: tool.results,
    annotations: tool.annotations,
    isOwn: true,
    verbatim: Object.keys(tool.inputSchema.properties).filter((member) => !wrapped.includes(member)),
    ...(tool.takesProgram && { _meta: programDeclaration(declaration) }),
    call: (args, signal) => session.callOwnTool(name, tool, args, signal),
  }));
  return [
    { ...validateTool(session, declaration), verbatim },
    ...(loop.execute ? [{ ...executeTool(session, language, loop.execute), verbatim }] : []),
    ...(loop.trace ? [traceTool(session, declaration, loop.trace)] : []),
    ...own,
  ];
}

/** A program that is text stays so, as does one that the Language decodes itself, and a context that is a string. */
function verbatimArguments({ declaration: { argument, locator, context_schema }, decode }: Language): string[] {
  const isText = [context_schema?.type].flat().includes('string');
  return [...(decode || locator !== 'json-pointer' ? [argument] : []), ...(isText ? ['context'] : [])];
}

/** program-declaration */
function programDeclaration({ argument, name }: Declaration): JsonObject {
  return { [EXTENSION_KEY]: { argument, language: name } };
}

/** Neither has a type to be checked, so any value reaches validation (program-schema-permissive, context-reaches-validation). */
function programArguments({ argument, name, notes, context_schema }: Declaration): Record<string, ArgumentSchema> {
  const context = context_schema
    ? 'Required. The context must match the context_schema in the manifest.'
    : `Leave this out: ${name} takes no context.`;
  return {
    [argument]: { description: sentences(`The ${name} program.`, notes?.program) },
    context: { description: context },
  };
}

function validateTool(session: Session, declaration: Declaration): Tool {
  const { name, loop, argument, capabilities, notes } = declaration;
  return {
    name: loop.validate,
    title: `Validate a ${argument}`,
    description: sentences(
      `The validate stage for ${name}. It checks a program without any effect, and returns diagnostics that say what to change.`,
      declares(capabilities, 'plan') && 'A valid program also gets its plan, with the risk of each step.',
      notes?.validate,
    ),
    inputSchema: { type: 'object', properties: programArguments(declaration), required: [argument] },
    results: shapes('ValidateResponse'),
    annotations: READ_ONLY,
    _meta: programDeclaration(declaration),
    call: (args, signal) => session.validate(name, args, signal),
  };
}

function executeTool(session: Session, language: Language, tool: string): Tool {
  const { declaration } = language;
  const { name, argument, capabilities, notes, promotes, execution, retention } = declaration;
  const has = (feature: string): boolean => declares(capabilities, feature);
  const store =
    retention === 'none'
      ? 'This Language does not store Runs, so true is refused.'
      : 'If false, the Run is not stored and cannot be fetched later.';
  const reserved: [supported: unknown, name: string, ArgumentSchema['type'], description: string][] = [
    [promotes, 'program_ref', 'string', `The catalog id of a promoted program, in place of ${argument}.`],
    [language.bind ?? promotes, 'input', undefined, 'The values that the program takes.'],
    [
      execution === 'both',
      'mode',
      'string',
      'Required. "immediate" runs the program now, and "deploy" installs it to run later.',
    ],
    [
      true,
      'trace_level',
      'string',
      '"none", "summary" or "full". The default is the most detailed level that the manifest offers.',
    ],
    [has('catalog'), 'expected_catalog_version', 'string', 'The catalog_version that you validated against.'],
    [
      has('execute.idempotency'),
      'idempotency_key',
      'string',
      'If you repeat a request with the same key, you get the first result, and nothing runs again.',
    ],
    [has('execute.test_run'), 'test_run', 'boolean', 'If true, the program is evaluated without any effect.'],
    [true, 'store', 'boolean', store],
  ];
  const properties = programArguments(declaration);
  for (const [supported, member, type, description] of reserved) {
    if (supported) properties[member] = { ...(type && { type }), description };
  }
  return {
    name: tool,
    title: `Run a ${argument}`,
    description: sentences(
      `The execute stage for ${name}. It validates a program again, runs it, and returns its outcome and trace.`,
      notes?.execute,
    ),
    inputSchema: { type: 'object', properties: { ...properties, ...declaration.testArguments } },
    results: shapes('ExecuteResponse'),
    annotations: async (signal) => maximumEffect(declaration, await session.catalogRisk(name, signal)),
    _meta: programDeclaration(declaration),
    call: (args, signal) => session.execute(name, args, signal),
  };
}

/** execute-annotations. Without a catalog nothing is known, so the worst is stated. */
function maximumEffect({ execution }: Declaration, risk: RiskHints | undefined): OwnTool['annotations'] {
  if (!risk) return { readOnlyHint: false, destructiveHint: true, openWorldHint: true };
  const { readOnly, destructive, openWorld } = risk;
  return {
    readOnlyHint: readOnly && execution === 'immediate',
    destructiveHint: destructive,
    openWorldHint: openWorld,
  };
}

function traceTool(session: Session, { name, notes }: Declaration, tool: string): Tool {
  return {
    name: tool,
    title: 'Fetch a trace',
    description: sentences(
      `The trace fetch stage for ${name}. It returns the outcome and the trace of a stored Run.`,
      notes?.trace,
    ),
    inputSchema: {
      type: 'object',
      properties: {
        run_id: { type: 'string', description: 'The run_id that the Run was given.' },
        trace_level: { type: 'string', description: '"summary" or "full". The default is all that was recorded.' },
      },
      required: ['run_id'],
    },
    results: shapes('TraceFetchResponse'),
    annotations: READ_ONLY,
    call: (args, signal) => session.trace(name, args, signal),
  };
}
