import { CATALOG_TOOL, GUIDE_TOOL } from '../../../protocol/constants.ts';
import { must, type LogCheck, type CheckScope } from '../../judging/check.ts';
import { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { nearestOf } from '../../reading/messages.ts';
import type { LoggedLanguage } from '../../reading/surface.ts';
import { parseMessage } from '../log.ts';
import type { ByRule } from '../method.ts';
import { exposes } from '../tools/checks.ts';

const named = ({ entry }: LoggedLanguage): LoggedValue[] =>
  [entry.at('guides_resource'), entry.at('catalog_resource')].filter(({ text }) => text !== undefined);

const WITH_RESOURCES: CheckScope = {
  applies: (language) => named(language).length > 0,
  otherwise: 'The manifest names no resource, and none was seen.',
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

/** The checks on the optional resource surface. */
export const RESOURCE_CHECKS: ByRule<LogCheck> = {
  'resource-language-encoded': {
    how: 'Where the URI of a guide or a catalog holds a Language identifier, its slash must be written `%2F`.',
    unchecked:
      'A resource that the manifest does not name, and whose URI is not of the recommended form, is not recognised as a guide or a catalog.',
    needs: 'a resource URI with a Language identifier in it',
    only: WITH_RESOURCES,
    *observe(log) {
      for (const { uri, language } of resources(log).filter((it) => it.language.name.includes('/'))) {
        const path = `${uri.text?.replace(/[?#].*/s, '')}/`;
        const isRaw = path.includes(`/${language.name}/`);
        if (isRaw || path.toLowerCase().includes(encodeURIComponent(language.name).toLowerCase()))
          yield must(!isRaw, `The URI ${uri} has ${language.name} as two segments.`, uri);
      }
    },
  },
  'resources-equal-tools': {
    how: 'Each guide or catalog entry in a resource is compared with what the tool gave for the same version or the same catalog token.',
    unchecked:
      'A resource is not compared if its URI is neither in the manifest nor of the recommended form, or if it holds an index or a catalog in another form than the tool’s JSON.',
    needs: 'a guide or a catalog that is read both as a resource and by its tool',
    only: WITH_RESOURCES,
    *observe({ messages, guides, entries }) {
      for (const { result, session } of messages.filter(({ method }) => method === 'resources/read')) {
        for (const text of result.at('contents').items.map((it) => it.at('text'))) {
          const content = new LoggedValue(parseMessage(text.text ?? ''), text);
          const copies = [
            ...[content.at('guide'), ...content.at('guides').items].map((copy) => ({
              copy,
              original: guides.find(
                ({ field, call }) =>
                  call.session === session &&
                  ['id', 'version'].every((name) => field.at(name).value === copy.at(name).value) &&
                  field.at('body').exists === copy.at('body').exists,
              ),
            })),
            ...content.at('items').items.map((copy) => ({
              copy,
              original: entries.find(
                ({ field, call }) =>
                  call.session === session &&
                  call.body.at('items').exists &&
                  field.at('id').value === copy.at('id').value &&
                  call.body.at('catalog_version').value === content.at('catalog_version').value,
              ),
            })),
          ];
          for (const { copy, original } of copies) {
            if (copy.exists && original)
              yield must(
                copy.json === original.field.json,
                `The resource and the tool differ on ${copy.at('id')}.`,
                text,
                original.field,
              );
          }
        }
      }
    },
  },
  'tools-remain-required': {
    how: 'A Server that has guides or a catalog as resources must still list the access tools for them.',
    unchecked: null,
    needs: 'the tool list, and a guide or a catalog as a resource',
    only: WITH_RESOURCES,
    observe: (log) =>
      [...new Set(resources(log).map(({ language }) => language))].flatMap(({ toolList, has }) =>
        toolList ? [GUIDE_TOOL, ...(has('catalog') ? [CATALOG_TOOL] : [])].map((name) => exposes(toolList, name)) : [],
      ),
  },
};
