import { blankWork } from '../../../src/playground/storage/work.ts';
import { Workspace } from '../../../src/playground/storage/workspace.ts';

export const work = (text: string, rest = {}) => ({ ...blankWork('harborview'), text, ...rest });

/** A browser in miniature: one local storage, and tabs with a history each. `refusal` names what writes throw. */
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
  texts = () =>
    [...this.records].flatMap(([key, raw]) => (key.includes(':draft:') ? [JSON.parse(raw).text] : [])).sort();

  /** Makes the window of a tab. */
  tab(hash = '', state = null, earlier = [], own = new Browser()) {
    const events = new EventTarget();
    const fire = (type) => events.dispatchEvent(new Event(type, { cancelable: true }));
    const location = { hash, pathname: '/playground/', search: '' };
    const history = {
      state,
      replaceState(next, _title, url) {
        history.state = next;
        location.hash = new URL(url, 'http://localhost').hash;
      },
      pushState(next) {
        earlier.push([location.hash, history.state]);
        history.state = next;
      },
      back() {
        if (earlier.length === 0) return;
        [location.hash, history.state] = earlier.pop();
        fire('popstate');
      },
    };
    const tab = {
      location,
      history,
      addEventListener: events.addEventListener.bind(events),
      fire,
      /** What stands behind its `sessionStorage`. */
      own,
      get sessionStorage() {
        return own.storage;
      },
      /** The same history entry loaded again, as by a reload or a duplicate of the tab. */
      reloaded: () => {
        const copy = Object.assign(new Browser(), { records: new Map(own.records), refusal: own.refusal });
        return this.tab(location.hash, structuredClone(history.state), [...earlier], copy);
      },
      follow(fragment) {
        history.pushState(null);
        location.hash = fragment;
        fire('popstate');
      },
    };
    return Object.defineProperty(tab, 'localStorage', { get: () => this.storage });
  }

  /** Opens a tab with a workspace alone. */
  openTab(hash = '', state = null, beforeStart = (_workspace) => {}, tab = this.tab(hash, state)) {
    const initial = { work: work('first'), origin: { kind: 'example', name: 'first' } };
    const workspace = new Workspace(initial, {
      prepare: () => undefined,
      startOf: (server) => ({ work: work(`start of ${server}`, { server }), origin: { kind: 'new' } }),
      findExample: (name) => (name === 'loop' ? work('loop') : undefined),
    });
    beforeStart(workspace);
    workspace.start(tab);
    return {
      workspace,
      location: tab.location,
      fire: tab.fire,
      follow: tab.follow,
      get notices() {
        return [workspace.complaint.value].filter(Boolean);
      },
      text: () => workspace.current.value.work.text,
      type: (text) => workspace.edit({ text }),
      reload: () => this.openTab('', null, undefined, tab.reloaded()),
    };
  }
}
