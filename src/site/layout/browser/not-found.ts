import { guessAddresses, lastWords } from './guess-address.ts';
import { withBase, withoutBase } from './links.ts';

const path = withoutBase(location.pathname);
const guess = document.getElementById('guess');
const links = guessAddresses(path, guess?.dataset.addresses?.split(' ') ?? []).map((address) =>
  Object.assign(document.createElement('a'), { href: withBase(address) + location.hash, text: address }),
);
if (guess && links.length > 0) {
  guess.append('Did you mean ', ...links.flatMap((link) => [' or ', link]).slice(1), '?');
  guess.hidden = false;
}
document.getElementById('search-address')?.setAttribute('data-search', lastWords(path));
