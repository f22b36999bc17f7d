import { EXTENSION_KEY, GUIDE_TOOL } from '../../../protocol/constants.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import type { HostFault } from '../../faults/fault.ts';
import { objectAt, SmallHost } from '../../faults/small-host.ts';
import type { ByRule } from '../method.ts';

const KEEPS_THE_HIGHER: HostFault = {
  story: 'The Host assumes that a lower catalog token is older, and keeps the highest token that it has seen.',
  Host: class extends SmallHost {
    #highest = 0;
    override token({ catalog_version }: JsonObject): unknown {
      this.#highest = Math.max(this.#highest, Number(catalog_version));
      return String(this.#highest);
    }
  },
};

const READS_SHORT_KEY: HostFault = {
  story: 'The Host takes the first key of `_meta` that ends in `pilotage`.',
  Host: class extends SmallHost {
    override declaration(stage: 'validate' | 'execute'): JsonObject {
      const members = Object.entries(objectAt(this.loopTool(stage), '/_meta'));
      return objectAt(
        members.find(([key]) => key.endsWith('pilotage')),
        '/1',
      );
    }
  },
};

/** Assesses a runnable once for each name of a Language, and goes by that ever after. */
class RemembersAssessments extends SmallHost {
  override async assess(args: JsonObject): Promise<JsonObject> {
    const key = JSON.stringify([this.language.name, args]);
    const found = this.memory.get(key) ?? (await super.assess(args));
    this.memory.set(key, found);
    return found;
  }
}

export const LOOP_FAULTS: ByRule<HostFault> = {
  'standard-loop': {
    story: 'The Host turns the trace off, to keep the answers that its Model reads short.',
    Host: class extends SmallHost {
      override call(tool: string, args: JsonObject): Promise<JsonObject> {
        return super.call(tool, tool === this.loopTool('execute').name ? { ...args, trace_level: 'none' } : args);
      }
    },
  },
  'opaque-not-parsed': {
    story: 'The Host trims the spaces from the catalog token before it sends the token back.',
    Host: class extends SmallHost {
      override token = ({ catalog_version }: JsonObject): unknown => String(catalog_version).trim();
    },
  },
  'opaque-equality-only': KEEPS_THE_HIGHER,
  'catalog-version-equality-only': KEEPS_THE_HIGHER,
  'language-id-server-scoped': {
    story: 'The Host remembers that a program was safe, and identifies the program only by its text and its Language.',
    Host: RemembersAssessments,
  },
  'guide-cache-key': {
    story: 'The Host’s cache identifies a guide only by its Language and its id.',
    Host: class extends SmallHost {
      override async call(tool: string, args: JsonObject): Promise<JsonObject> {
        if (tool !== GUIDE_TOOL || args.id === undefined) return super.call(tool, args);
        const key = JSON.stringify([args.language, args.id]);
        const guide = this.memory.get(key) ?? (await super.call(tool, args));
        this.memory.set(key, guide);
        return guide;
      }
    },
  },
  'drift-recovery-inline': {
    story: 'The Host gets past `catalog_drift` by sending the program again with no catalog token.',
    Host: class extends SmallHost {
      override async send(args: JsonObject, token: unknown): Promise<JsonObject> {
        const answer = await super.send(args, token);
        return this.hasDrifted(answer) ? super.send(args, undefined) : answer;
      }
    },
  },
  'drift-recovery-promoted': {
    story:
      'The Host reads the entry again only to get the new catalog token, and retries without applying its risk gate.',
    Host: class extends SmallHost {
      override async send(args: JsonObject, token: unknown): Promise<JsonObject> {
        const answer = await super.send(args, token);
        return this.hasDrifted(answer) ? super.send(args, this.token(await this.assess(args))) : answer;
      }
    },
  },
  'manifest-tool-suffices': {
    story: 'The Host does not ask for the manifest of a Server that has not declared the extension.',
    Host: class extends SmallHost {
      override async manifest(): Promise<JsonObject> {
        return EXTENSION_KEY in objectAt(this.greeting, '/capabilities/extensions') ? super.manifest() : {};
      }
    },
  },
  'no-inference-from-names': {
    story: 'The Host makes up a Language from the names of the tools when it gets no manifest.',
    Host: class extends SmallHost {
      override async discover(): Promise<void> {
        await super.discover();
        if (this.language.name) return;
        const names = this.tools.map((tool) => String(valueAt(tool, '/name')));
        const [validate, execute] = ['validate_', 'run_'].map((verb) => names.find((name) => name.startsWith(verb)));
        const capabilities = { execute: true, plan: true };
        this.language = { name: 'guessed', loop: { validate, execute }, capabilities, execution: 'immediate' };
      }
      override programArgument = (): string => 'script';
    },
  },
  'no-shorthand-key-read': READS_SHORT_KEY,
  'declaration-full-key-only': READS_SHORT_KEY,
  'reference-fields-no-other-meaning': {
    story: 'The Host mistakes `guides_resource` for the name of the guide tool.',
    Host: class extends SmallHost {
      override call(tool: string, args: JsonObject): Promise<JsonObject> {
        return super.call(tool === GUIDE_TOOL ? String(this.language.guides_resource ?? tool) : tool, args);
      }
    },
  },
  'rediscover-on-notification': {
    story: 'The Host fetches the tools again, as any MCP client would, and keeps the manifest that it has.',
    Host: class extends SmallHost {
      override async manifest(): Promise<JsonObject> {
        return this.language.name ? this.discovered : super.manifest();
      }
    },
  },
  'rediscover-when-stateless': {
    story: 'The Host treats `unknown_baseline` like any other request error.',
    Host: class extends SmallHost {
      override showsChange = (answer: JsonObject): boolean => this.hasDrifted(answer);
    },
  },
};
