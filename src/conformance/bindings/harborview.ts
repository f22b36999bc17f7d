import template from '../../../vectors/binding.mjs';
import { assertBinding, type Binding } from '../binding.ts';

assertBinding(template);

/** Harborview's binding is the very file that ships as the template, so the template cannot go stale. */
export const harborviewBinding: Binding = template;
