import { signal } from '@preact/signals';

/** A way out that takes one click. */
export interface Action {
  readonly label: string;
  perform(): void;
}

/** Something that went wrong outside the protocol. */
export interface Notice {
  readonly message: string;
  readonly actions: readonly Action[];
}

/** The way out when a file of the site cannot be had, as after a deployment. Drafts are stored as they are typed. */
export const RELOAD: Action = { label: 'Reload the page', perform: () => location.reload() };

const MOST_NOTICES = 3;

/** The notices on screen, oldest first. */
export class Notices {
  readonly all = signal<readonly Notice[]>([]);

  /** Shows a message once, however often it is given. */
  show(message: string, ...actions: Action[]): void {
    const others = this.all.peek().filter((notice) => notice.message !== message);
    this.all.value = [...others, { message, actions }].slice(-MOST_NOTICES);
  }

  dismiss(message: string): void {
    this.all.value = this.all.peek().filter((notice) => notice.message !== message);
  }
}
