import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';

/** The undo steps that the editor keeps. Monaco itself keeps all, so its memory would grow with every edit. */
export const UNDO_STEPS = 500;

type Rewrite = (source: string) => string;

/** Keeps the names that a module exports, each as an empty class, and drops the module and all that only it needs. */
const hollow: Rewrite = (source) => {
  const names = /^export \{(.*)\};$/m.exec(source)?.[1]?.match(/\w+/g) ?? [];
  return names.map((name) => `export class ${name} {}`).join('\n');
};

const replace =
  (old: string | RegExp, replacement: string): Rewrite =>
  (source) =>
    source.replace(old, replacement);

/** Blanks the sentences that describe settings and colours, which only the settings page of VS Code shows. */
const undescribed = replace(/(?<=localize\(\d+, )(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/g, '""');

/** What Monaco's core imports although no option of ours reaches it, by path under `esm/vs/`. */
const REWRITES: Record<string, Rewrite> = {
  // Diff editors
  'editor/browser/widget/diffEditor/diffEditorWidget.js': hollow,
  'editor/browser/widget/multiDiffEditor/multiDiffEditorWidget.js': hollow,
  // The experimental WebGPU renderer
  'editor/browser/gpu/viewGpuContext.js': hollow,
  'editor/browser/viewParts/viewLinesGpu/viewLinesGpu.js': hollow,
  'editor/browser/viewParts/rulersGpu/rulersGpu.js': hollow,
  // The command palette, and the trees that it and the peek views draw
  'editor/standalone/browser/quickInput/standaloneQuickInputService.js': hollow,
  'platform/list/browser/listService.js': hollow,
  // The stand-in for the editor worker, which serves links, diffs and word suggestions
  'editor/common/services/editorWebWorker.js': hollow,
  // Hovers for colours, inlay hints and definitions
  'editor/contrib/colorPicker/browser/hoverColorPicker/hoverColorPickerParticipant.js': hollow,
  'editor/contrib/inlayHints/browser/inlayHintsHover.js': hollow,
  'editor/contrib/gotoSymbol/browser/link/goToDefinitionAtPosition.js': hollow,
  'editor/contrib/colorPicker/browser/hoverColorPicker/hoverColorPicker.js': () =>
    'export const isOnColorDecorator = () => false;',
  // Drop-down lists
  'base/browser/ui/selectBox/selectBoxCustom.js': hollow,
  // The tables of look-alike and invisible characters
  'base/common/strings.js': replace(/JSON\.parse\('\{.*'\)/g, '{ _common: [], _default: [] }'),
  'editor/common/config/editorOptions.js': undescribed,
  'editor/common/core/editorColorRegistry.js': undescribed,
  'platform/theme/common/colors/editorColors.js': undescribed,

  // A mere token. As an Error it takes a stack trace, for which V8 parses the whole bundle a second time.
  'platform/contextkey/common/contextkey.js': replace('this._parseError = new Error();', 'this._parseError = {};'),
  'platform/undoRedo/common/undoRedoService.js': replace(
    /this\._future = \[\];\s+this\._past\.push\(element\);/,
    `$& if (this._past.length > ${UNDO_STEPS}) this._past.shift();`,
  ),
};

/** Rewrites those modules, and fails the build if a new version of Monaco has moved or changed one. */
export function trimMonaco(): Plugin {
  return {
    name: 'trim-monaco',
    setup(build) {
      const pending = new Set(Object.keys(REWRITES));
      build.onLoad({ filter: /monaco-editor.*\.js$/ }, async ({ path }) => {
        const name = path.replaceAll('\\', '/').replace(/.*\/esm\/vs\//, '');
        const rewrite = REWRITES[name];
        if (!rewrite) return undefined;
        const source = await readFile(path, 'utf8');
        const contents = rewrite(source);
        if (contents !== '' && contents !== source) pending.delete(name);
        return { contents };
      });
      build.onEnd(() => ({
        errors: [...pending].map((name) => ({
          text: `Monaco's ${name} has changed. Update src/site/build/monaco-trim.ts.`,
        })),
      }));
    },
  };
}
