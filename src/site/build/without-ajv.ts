/** Stands in for the MCP SDK's default validator in the browser, where Ajv would add weight and need `eval`. */
export function AjvJsonSchemaValidator(): never {
  throw new Error('Ajv is not in the browser bundle. Pass a jsonSchemaValidator to the SDK’s Client or Server.');
}
