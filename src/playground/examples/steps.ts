import type { JsonObject } from '../../protocol/json.ts';

/** Writes a step that calls a device. */
export function call(id: string, device: string, action: string, args?: JsonObject): JsonObject {
  return { id, do: 'call', device, action, ...(args && { with: args }) };
}
