import { CATALOG_TOOL, GUIDE_TOOL } from '../../../protocol/constants.ts';
import { must, type LogCheck, type CheckScope, type Observations } from '../../judging/check.ts';
import { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { nearestOf, type LoggedMessage, type LoggedSession } from '../../reading/messages.ts';
import { byCatalog } from '../../reading/runs.ts';
import type { LoggedLanguage } from '../../reading/surface.ts';
import { tokenOf, wholeListingsIn, type PagedListing } from '../../reading/listings.ts';
import { parseMessage } from '../log.ts';
import type { ByRule } from '../method.ts';
import { exposes } from '../tools/checks.ts';

const named = ({ entry }: LoggedLanguage): LoggedValue[] =>
  [entry.at('guides_resource'), entry.at('catalog_resource')].filter(({ text }) => text !== undefined);

const WITH_RESOURCES: CheckScope = {
  applies: (language) => named(language).length > 0,
  otherwise: 'The manifest names no resource, and no guide or catalog resource was seen.',
};

/** The URIs of guides and catalogs: those that a manifest names, and the listed ones of the recommended form. */
function resources({ surfaces, languages, messages }: ParsedLog): { uri: LoggedValue; language: LoggedLanguage }[] {
  const surfaceNear = nearestOf(surfaces);
  const listed = messages.flatMap((message) =>
    message.result
      .at('resources')
      .items.map((it) => it.at('uri'))
      .filter(({ text }) => /^pilotage:\/\/(guides|catalog)\//.test(text ?? ''))
      .flatMap((uri) => (surfaceNear(message)?.languages ?? []).map((language) => ({ uri, language }))),
  );
  return [...languages.flatMap((language) => named(language).map((uri) => ({ uri, language }))), ...listed];
}

/** What the tools have given in one Session, since the last thing that could change the Server. */
interface Served {
  /** The answers of the guide tool, by Language and id. The index has no id. */
  readonly guides: Map<string, LoggedValue>;
  /** The latest whole listing, by Language. */
  readonly catalogs: Map<unknown, PagedListing>;
}

/** Compares two lists by the ids of their items. The copy may be a first page. */
function* hasSameItems(
  copies: LoggedValue,
  originals: readonly LoggedValue[],
  text: LoggedValue,
  isWhole: boolean,
): Observations {
  const unmatched = new Map(originals.map((item) => [item.at('id').value, item]));
  for (const copy of copies.items) {
    const original = unmatched.get(copy.at('id').value);
    unmatched.delete(copy.at('id').value);
    yield must(copy.json === original?.json, `The resource and the tool differ on ${copy.at('id')}.`, text, original);
  }
  const [missing] = unmatched.values();
  if (isWhole) yield must(!missing, `The tool gives ${missing?.at('id')}, and the resource does not.`, text, missing);
}

function* equalsServed(read: LoggedMessage, { name, entry }: LoggedLanguage, served: Served): Observations {
  const uri = read.request.at('params', 'uri').text;
  const [text, ...more] = read.result.at('contents').items.map((it) => it.at('text'));
  if (uri === undefined || text?.text === undefined || more.length > 0) return;
  const content = new LoggedValue(parseMessage(text.text), text);
  const [guides, catalog] = ['guides', 'catalog'].map((what) => `pilotage://${what}/${encodeURIComponent(name)}`);

  const index = served.guides.get(`${name} `)?.at('guides');
  if (index && [guides, entry.at('guides_resource').text].includes(uri) && content.at('guides').exists)
    yield* hasSameItems(content.at('guides'), index.items, text, true);

  const id = uri.startsWith(`${guides}/`) ? uri.slice(`${guides}/`.length) : content.at('guide', 'id').text;
  const guide = id ? served.guides.get(`${name} ${id}`)?.at('guide') : undefined;
  if (guide?.exists)
    yield must(
      text.text === guide.at('body').text || [content, content.at('guide')].some(({ json }) => json === guide.json),
      `The resource and the tool differ on ${guide.at('id')}.`,
      text,
      guide,
    );

  const listing = served.catalogs.get(name);
  if (!listing || ![catalog, entry.at('catalog_resource').text].includes(uri) || !content.at('items').exists) return;
  const [token, listed] = [content.at('catalog_version'), tokenOf(listing.last)];
  // In a log that someone else recorded, the catalog may have changed between the two.
  if (token.value !== listed.value && !read.byTester) return;
  yield must(
    token.value === listed.value,
    `The resource has the catalog_version ${token}, but the tool returned ${listed}.`,
    text,
    listed,
  );
  yield* hasSameItems(content.at('items'), listing.all, text, content.at('next_cursor').text === undefined);
}

function* equalsTools({ messages, calls, surfaces, answersTo }: ParsedLog): Observations {
  const surfaceNear = nearestOf(surfaces);
  const callAt = new Map(calls.map((call) => [call.index, call]));
  const listingAt = new Map(
    byCatalog(answersTo('lookup'))
      .flatMap(wholeListingsIn)
      .map((it) => [it.last.index, it]),
  );
  const sessions = new Map<LoggedSession, Served>();
  for (const message of messages) {
    const { session, index, tool, args, body } = message;
    const [call, listing] = [callAt.get(index), listingAt.get(index)];
    if (message.followsGap || (tool !== undefined && (!call || call.operation === 'execute'))) sessions.clear();
    const served = sessions.get(session) ?? { guides: new Map(), catalogs: new Map() };
    sessions.set(session, served);
    if (listing) served.catalogs.set(args.at('language').value, listing);
    if (
      call?.operation === 'learn' &&
      call.channel === 'answer' &&
      !args.at('topic').exists &&
      args.at('id').value !== ''
    )
      served.guides.set(`${args.at('language').text} ${args.at('id').text ?? ''}`, body);
    if (message.method === 'resources/read')
      for (const language of surfaceNear(message)?.languages ?? []) yield* equalsServed(message, language, served);
  }
}

const UNRECOGNISED =
  'A resource is recognised as a guide or a catalog only if the manifest names it or its URI has the recommended form.';

/** The checks on the optional resource surface. */
export const RESOURCE_CHECKS: ByRule<LogCheck> = {
  'resource-language-encoded': {
    how: 'Where the URI of a guide or a catalog holds a Language identifier, the slash in the identifier must be written `%2F`.',
    unchecked: UNRECOGNISED,
    needs: 'a resource URI with a Language identifier in it',
    only: WITH_RESOURCES,
    *observe(log) {
      for (const { uri, language } of resources(log).filter((it) => it.language.name.includes('/'))) {
        const path = `${uri.text?.replace(/[?#].*/s, '')}/`;
        const isRaw = path.includes(`/${language.name}/`);
        if (isRaw || path.toLowerCase().includes(encodeURIComponent(language.name).toLowerCase()))
          yield must(
            !isRaw,
            `The URI ${uri} does not encode the slash in ${language.name} as %2F, so the identifier becomes two path segments.`,
            uri,
          );
      }
    },
  },
  'resources-equal-tools': {
    how: 'Each index, guide and catalog that is read as a resource is compared with what the matching tool has just returned. No guide or entry may be added, left out or changed, except that a catalog with a `next_cursor` may stop early.',
    unchecked:
      'A resource is compared only if its URI is in the manifest or has the recommended form. An index or a catalog is compared only if the resource holds it as the same JSON that the tool returns. In a saved log, a catalog is also not compared if its `catalog_version` differs from the tool’s, since the catalog may have changed in between.',
    needs: 'a guide or a catalog that is read both as a resource and by its tool',
    only: WITH_RESOURCES,
    observe: equalsTools,
  },
  'tools-remain-required': {
    how: 'A Server that has guides or a catalog as resources must still list `pilotage_get_guide` and, if it has a catalog, `pilotage_catalog`.',
    unchecked: `What the listed tools answer is left to other rules. ${UNRECOGNISED}`,
    needs: 'the tool list, and a guide or a catalog as a resource',
    only: WITH_RESOURCES,
    observe: (log) =>
      [...new Set(resources(log).map(({ language }) => language))].flatMap(({ toolList, has }) =>
        toolList ? [GUIDE_TOOL, ...(has('catalog') ? [CATALOG_TOOL] : [])].map((name) => exposes(toolList, name)) : [],
      ),
  },
};
