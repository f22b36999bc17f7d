import { createWorkspace } from '../../../src/playground/storage/workspace.ts';

export const work = (text: string) => ({ text, input: '', mode: 'immediate' });

/** A browser in miniature: one local storage, and tabs with a history entry each. `refusal` names what writes throw. */
export class Browser {
  records = new Map<string, string>();
  refusal: string | undefined;

  get storage() {
    if (this.refusal === 'SecurityError') throw new DOMException('', this.refusal);
    const { records } = this;
    return {
      get length() {
        return records.size;
      },
      key: (index) => [...records.keys()][index],
      getItem: (key) => records.get(key) ?? null,
      removeItem: (key) => records.delete(key),
      setItem: (key, value) => {
        if (this.refusal) throw new DOMException('', this.refusal);
        records.set(key, value);
      },
    };
  }

  /** The texts of all stored drafts. */
  texts = () => [...this.records.values()].map((raw) => JSON.parse(raw).text).sort();

  openTab(hash = '', state = null, beforeStart = (_workspace) => {}) {
    const events = new EventTarget();
    const notices = [];
    const location = { hash, pathname: '/playground/', search: '' };
    const history = {
      state,
      replaceState(next, _title, url) {
        history.state = next;
        location.hash = new URL(url, 'http://localhost').hash;
      },
    };
    const workspace = createWorkspace({
      initial: { work: work('first'), origin: { kind: 'example', name: 'first' } },
      findExample: (name) => (name === 'loop' ? work('loop') : undefined),
      notify: (message) => notices.push(message),
    });
    beforeStart(workspace);
    const tab = { location, history, addEventListener: events.addEventListener.bind(events) };
    workspace.start(Object.defineProperty(tab, 'localStorage', { get: () => this.storage }));
    const fire = (type) => events.dispatchEvent(new Event(type, { cancelable: true }));
    return {
      workspace,
      notices,
      location,
      fire,
      text: () => workspace.current.value.work.text,
      type: (text) => workspace.edit({ text }),
      /** Loads this history entry again, as a reload or a duplicate of the tab does. */
      reload: () => this.openTab(location.hash, structuredClone(history.state)),
      follow(fragment) {
        [location.hash, history.state] = [fragment, null];
        fire('popstate');
      },
    };
  }
}
