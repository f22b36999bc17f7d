import { ERROR_KINDS, EXTENSION_KEY, RESERVED_STATUSES } from '../../../protocol/constants.ts';
import { isOneOf, parseJson, type JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import type { HostFault } from '../../faults/fault.ts';
import { listAt, objectAt, SmallHost } from '../../faults/small-host.ts';
import { manifestOf } from '../../judging/scripted-server.ts';
import type { ByRule } from '../method.ts';

const ENTRY_MEMBERS = Object.keys(objectAt(manifestOf({}), '/languages/0'));
const CALL_FAILED = { error: { kind: 'internal', message: 'The call failed.' } };

/** Makes a fault in which the Host tells the Model something else for the answers that `retell` picks out. */
const retelling = (story: string, retell: (answer: JsonObject) => JsonObject | false): HostFault => ({
  story,
  Host: class extends SmallHost {
    override report = (answer: JsonObject): JsonObject => retell(answer) || answer;
  },
});

const withKind = (answer: JsonObject, kind: string): JsonObject => ({ error: { ...objectAt(answer, '/error'), kind } });

export const ANSWER_FAULTS: ByRule<HostFault> = {
  'values-not-failures': retelling(
    'The Host reports `valid: false` as a failed call, and drops the diagnostics.',
    ({ valid }) => valid === false && CALL_FAILED,
  ),
  'no-transport-failure-for-values': retelling(
    'The Host reports a failed Run as a failed call.',
    (answer) => valueAt(answer, '/outcome/ok') === false && CALL_FAILED,
  ),
  'no-blind-retry': {
    story: 'The Host retries once, without asking anyone, when an execute request fails.',
    Host: class extends SmallHost {
      override async send(args: JsonObject, token: unknown): Promise<JsonObject> {
        const answer = await super.send(args, token);
        return answer.error ? super.send(args, token) : answer;
      }
    },
  },
  'surface-retry-decision': {
    story: 'The Host assumes that a program that needed no approval is harmless to repeat.',
    Host: class extends SmallHost {
      override async run(args: JsonObject, isRetry = false): Promise<JsonObject> {
        const found = await this.assess(args);
        if (await this.needsApproval(args, found)) return super.run(args, isRetry);
        const answer = await this.send(args, this.token(found));
        return answer.error ? this.send(args, this.token(found)) : answer;
      }
    },
  },
  'unknown-status-is-partial': retelling(
    'The Host reports every status that it does not know as `error`.',
    (answer) => {
      const outcome = objectAt(answer, '/outcome');
      const isUnknown = outcome.ok === false && !isOneOf(RESERVED_STATUSES, outcome.status);
      return isUnknown && { ...answer, outcome: { ...outcome, status: 'error' } };
    },
  ),
  'unknown-kind-is-internal': retelling(
    'The Host reports every error kind that it does not know as `invalid_request`.',
    (answer) =>
      'error' in answer && !isOneOf(ERROR_KINDS, valueAt(answer, '/error/kind')) && withKind(answer, 'invalid_request'),
  ),
  'branch-on-kind': retelling(
    'The Host reports an error as `not_found` whenever its message has the words "not found".',
    (answer) => String(valueAt(answer, '/error/message')).includes('not found') && withKind(answer, 'not_found'),
  ),
  'client-reads-structured-content': {
    story: 'The Host parses the text block, as it does for other tools.',
    Host: class extends SmallHost {
      override read = (response: JsonObject): JsonObject =>
        objectAt(parseJson(String(valueAt(response, '/result/content/0/text'))), '');
    },
  },
  'ignore-unknown-members': {
    story: 'The Host parses a Language’s entry strictly, and refuses an entry with an unknown member.',
    Host: class extends SmallHost {
      override async discover(): Promise<void> {
        await super.discover();
        if (Object.keys(this.language).some((name) => !ENTRY_MEMBERS.includes(name))) this.language = {};
      }
    },
  },
  'ignore-unknown-settings': {
    story: 'The Host refuses a Server whose settings have a member that it does not know.',
    Host: class extends SmallHost {
      override async manifest(): Promise<JsonObject> {
        const settings = objectAt(objectAt(this.greeting, '/capabilities/extensions')[EXTENSION_KEY], '');
        return Object.keys(settings).every((name) => name === 'version') ? super.manifest() : {};
      }
    },
  },
  'unknown-value-no-failure': retelling(
    'The Host rejects a list of guides in which one guide has an unknown level.',
    (answer) =>
      listAt(answer, '/guides').some((it) => !isOneOf(['core', 'reference', 'examples'], valueAt(it, '/level'))) &&
      CALL_FAILED,
  ),
  'unknown-value-fallback': {
    story: 'The Host reads an unknown `promotion_authority` as the default, `caller`.',
    Host: class extends SmallHost {
      override knowsAuthority = (): boolean => true;
    },
  },
};
