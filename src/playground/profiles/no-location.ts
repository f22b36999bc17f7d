// The schema validator builds a base URI from `location` as it loads, and throws on a blob: URL whose origin has a
// port. Every worker but the first starts from such a URL. Without a location, the validator uses a fixed base.
Object.defineProperty(self, 'location', { value: undefined });
