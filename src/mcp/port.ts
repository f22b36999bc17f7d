/** A two-way channel of JSON texts, one message each. Text, so that a broken message can be sent and seen. */
export interface TextPort {
  send(text: string): void;
  /** Sets the one receiver. */
  listen(onText: (text: string) => void, onClose?: () => void): void;
  close(): void;
}

/** A `Worker`, a worker's global scope or a `MessagePort`. */
export interface MessageTarget {
  postMessage(text: string): void;
  addEventListener(type: 'message', listener: (event: { data?: unknown; type: string }) => void): void;
  start?(): void;
  close?(): void;
  terminate?(): void;
}

/** Speaks through `postMessage`. Closing the port ends a worker. */
export function messagePort(target: MessageTarget): TextPort {
  let closed: (() => void) | undefined;
  return {
    send: (text) => target.postMessage(text),
    listen(onText, onClose) {
      closed = onClose;
      target.addEventListener('message', ({ data }) => {
        if (typeof data === 'string') onText(data);
      });
      target.start?.();
    },
    close() {
      target.terminate?.();
      target.close?.();
      closed?.();
    },
  };
}

/** Makes the two ends of a channel within one thread. Texts wait until their end listens. */
export function portPair(): [TextPort, TextPort] {
  type Receiver = { onText: (text: string) => void; onClose?: () => void };
  const [left, right] = [deferred<Receiver>(), deferred<Receiver>()];
  let open = true;
  const end = (own: typeof left, other: typeof left): TextPort => ({
    send(text) {
      if (open) void other.promise.then(({ onText }) => onText(text));
    },
    listen: (onText, onClose) => own.resolve({ onText, onClose }),
    close() {
      if (!open) return;
      open = false;
      for (const side of [own, other]) void side.promise.then(({ onClose }) => onClose?.());
    },
  });
  return [end(left, right), end(right, left)];
}

function deferred<Value>(): { promise: Promise<Value>; resolve: (value: Value) => void } {
  let resolve: (value: Value) => void = () => undefined;
  const promise = new Promise<Value>((settle) => (resolve = settle));
  return { promise, resolve };
}

/** An observer of the JSON-RPC texts that pass. */
export type Tap = (direction: 'sent' | 'received', text: string) => void;

/** Shows an observer every text that passes a port. */
export function tapPort(port: TextPort, observe: Tap): TextPort {
  return {
    send(text) {
      observe('sent', text);
      port.send(text);
    },
    listen(onText, onClose) {
      port.listen((text) => {
        observe('received', text);
        onText(text);
      }, onClose);
    },
    close: () => port.close(),
  };
}
