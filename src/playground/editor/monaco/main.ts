// The entry of the Monaco bundle. Only src/site/build/monaco-bundle.ts reads it; the page loads the result by its address.
import type { MonacoBundle } from '../surface.ts';
import { highlightWithShiki } from './highlighting.ts';
import { registerLanguage } from './language.ts';
import { MonacoSurface } from './monaco-surface.ts';
import './widgets.css';

export const mountMonaco: MonacoBundle['mountMonaco'] = (host, state, events, knowledge) => {
  registerLanguage(knowledge);
  highlightWithShiki(host);
  const container = Object.assign(document.createElement('div'), { className: 'ed-monaco' });
  host.append(container);
  try {
    return new MonacoSurface(container, state, events);
  } catch (error) {
    container.remove();
    throw error;
  }
};
