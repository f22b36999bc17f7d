import { signal } from '@preact/signals';
import type { ApprovalRequest } from '../../host/gate.ts';

/** Puts the Host's approval requests to the user, one at a time. */
export class Gate {
  readonly pending = signal<ApprovalRequest | undefined>(undefined);
  /** Counts the approvals given. */
  approvals = 0;
  #resolve: ((approved: boolean) => void) | undefined;

  ask(request: ApprovalRequest): Promise<boolean> {
    this.answer(false);
    this.pending.value = request;
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  answer(approved: boolean): void {
    this.pending.value = undefined;
    if (approved && this.#resolve) this.approvals++;
    this.#resolve?.(approved);
    this.#resolve = undefined;
  }
}
