import { computed, effect, signal, untracked } from '@preact/signals';

/** A way out that takes one click. */
export interface NoticeAction {
  readonly label: string;
  perform(): void;
}

/** Something to tell that is outside the protocol. */
export interface Notice {
  readonly message: string;
  readonly actions?: readonly NoticeAction[];
  /** Nothing has gone wrong. */
  readonly isCalm?: boolean;
}

/** The way out when a file of the site cannot be had, as after a deployment. Drafts are stored as they are typed. */
export const RELOAD: NoticeAction = { label: 'Reload the page', perform: () => location.reload() };

export const NOT_DOWNLOADED: Notice = {
  message: 'A part of the playground could not be downloaded: the network is down, or the site has been updated.',
  actions: [RELOAD],
};

export function undoNotice(message: string, perform: () => void): Notice {
  return { message, actions: [{ label: 'Undo', perform }], isCalm: true };
}

const MOST_NOTICES = 4;

/** The notices on screen, oldest first. */
export class Notices {
  readonly all = signal<readonly Notice[]>([]);
  readonly #watches = new Map<string, () => void>();

  /** Shows a notice once, however often it is given. */
  show(given: Notice | string): void {
    const notice = typeof given === 'string' ? { message: given } : given;
    this.all.value = [...this.all.peek().filter(({ message }) => message !== notice.message), notice].slice(
      -MOST_NOTICES,
    );
  }

  /** Shows a notice until `holds` is false for the first time. */
  showWhile(notice: Notice, holds: () => boolean): void {
    this.#watches.get(notice.message)?.();
    this.show(notice);
    const stop = effect(() => void (holds() || this.dismiss(notice.message)));
    this.#watches.set(notice.message, stop);
  }

  dismiss(message: string): void {
    this.#watches.get(message)?.();
    this.#watches.delete(message);
    this.all.value = this.all.peek().filter((notice) => notice.message !== message);
  }

  /** Shows a notice for as long as `derive` gives it, or until it is dismissed. It gives the function that ends this. */
  derive(derive: () => Notice | false | undefined): () => void {
    const current = computed(() => derive() || undefined);
    const message = computed(() => current.value?.message);
    return effect(() => {
      const notice = message.value === undefined ? undefined : current.peek();
      if (!notice) return undefined;
      untracked(() => this.show(notice));
      return () => this.dismiss(notice.message);
    });
  }
}
