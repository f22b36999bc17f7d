import type { JsonObject } from '../../../protocol/json.ts';
import { isRequestError, requestError } from '../../../protocol/results.ts';
import { shapeRef } from '../../../protocol/schema.ts';
import type { CatalogEntry, Diagnostic, OwnTool } from '../../../server/index.ts';
import { looksDeployed } from '../building/building.ts';
import { AUTOMATION_KIND, BOUNDS, LANGUAGE_NAME } from '../grammar/index.ts';
import { planFlow } from '../language/plan.ts';
import type { Field, Flow } from '../language/tree.ts';
import { inline } from '../language/wording.ts';
import { arrayOf, objectOf, STRING } from './shapes.ts';

const DIAGNOSTICS = arrayOf(shapeRef('Diagnostic'));

/** Stores a valid flow in the catalog, to be run by reference (II 3.5). */
export const promoteFlow: OwnTool<Flow> = {
  name: 'promote_flow',
  title: 'Promote a flow into the catalog',
  description:
    `Outside the Pilotage loop. Stores a valid ${LANGUAGE_NAME} flow in the catalog, so that run_flow can take its ` +
    'ref as program_ref. It runs nothing and installs no trigger: to make a flow fire by itself, use run_flow with ' +
    'mode "deploy". Promoting changes the catalog, so use the catalog_version of this result from now on.',
  inputSchema: {
    type: 'object',
    properties: {
      flow: { description: `The ${LANGUAGE_NAME} flow, as a JSON object.` },
      name: { type: 'string', description: 'A name for it. "Night mode" gives the ref `auto_night_mode`.' },
    },
    required: ['flow', 'name'],
  },
  results: [
    objectOf({ ref: STRING, entry: shapeRef('CatalogEntry'), catalog_version: STRING, diagnostics: DIAGNOSTICS }),
    objectOf({ valid: { const: false }, diagnostics: DIAGNOSTICS }, { catalog_version: STRING }),
  ],
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  takesProgram: true,

  async call({ flow: source, name }, core) {
    if (typeof name !== 'string' || name.trim() === '' || name.length > BOUNDS.promotedName) {
      const message = `"name" must have from 1 to ${BOUNDS.promotedName} characters, such as "Night mode".`;
      return requestError('invalid_request', message);
    }
    const validation = await core.validate(source);
    if (isRequestError(validation)) return validation;
    const { program: flow, response } = validation;
    if (!flow) return response;
    const promotion = core.promote(validation, describeFlow(flow, name));
    if (isRequestError(promotion)) return promotion;
    const notes = flow.trigger ? [nothingInstalled(promotion.ref)] : [];
    return { ...promotion, diagnostics: [...notes, ...response.diagnostics] };
  },
};

/** Keeps the letters and digits of every script, so that names which differ in those get refs that do. */
function refFor(name: string): string {
  const slug = name
    .toLowerCase()
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}\p{Emoji_Presentation}]/gu, '_');
  return looksDeployed(`auto_${slug}`) ? `auto_flow_${slug}` : `auto_${slug}`;
}

function describeFlow(flow: Flow, name: string): CatalogEntry {
  const { max_risk, max_risk_hints } = planFlow(flow);
  const trigger = flow.trigger ? ` With mode "deploy", that installs it on ${inline(flow.trigger)}.` : '';
  return {
    id: refFor(name),
    kind: AUTOMATION_KIND,
    name,
    description: `A promoted flow. Give its id to run_flow as program_ref.${trigger}`,
    input_schema: inputSchema(flow.fields),
    output_schema: null,
    risk: max_risk,
    risk_hints: max_risk_hints,
    tags: [AUTOMATION_KIND],
    languages: [LANGUAGE_NAME],
  };
}

function inputSchema(fields: readonly Field[]): JsonObject {
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, type }) => [name, { type }])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
}

function nothingInstalled(ref: string): Diagnostic {
  return {
    severity: 'warning',
    code: 'bad_trigger',
    path: '/trigger',
    message: 'The flow is stored, but its trigger is not installed, so it will not fire.',
    hint: `To install it, call run_flow with "program_ref": "${ref}" and "mode": "deploy".`,
  };
}
