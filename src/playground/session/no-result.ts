import type { CarrierError } from '../../host/connection.ts';

/** Tells a call to which the server said nothing from one whose answer cannot be used. A 502 is the relay's answer. */
export function isSilence({ reason, status }: CarrierError): boolean {
  return reason === 'connection' || reason === 'timeout' || status === 502;
}

/** Why a call has given the screen nothing to draw. It is a class so that no answer of a server can pass for one. */
export class NoResult {
  readonly message: string;
  readonly isSilence: boolean;

  constructor(error: CarrierError) {
    this.message = error.message;
    this.isSilence = isSilence(error);
  }

  /** What the call got, as part of a sentence. */
  get words(): string {
    return this.isSilence ? 'no answer' : 'an unusable answer';
  }
}
