import { keywordNotes } from '../../../conformance/rules/edition.ts';
import { withBase } from '../../layout/browser/links.ts';
import { copyText } from '../../layout/browser/toast.ts';
import { indent, ruleAsMarkdown } from './as-markdown.ts';

const GAP = 8;

/** In a Part, a rule's section is that of the last heading before it. */
function sectionBefore(rule: Element, part = ''): string {
  const heading = Array.from(document.querySelectorAll('main .section-number')).findLast(
    (number) => number.compareDocumentPosition(rule) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  return `${part} ${heading?.textContent}`;
}

/** Writes each form in which the rule of a Cite button can be copied. */
function formsOf(button: HTMLElement, menu: HTMLElement): Record<string, string | undefined> {
  const holder = button.closest('.rule, li[data-id], main') ?? document.body;
  const { rule: id = holder.id.slice('r-'.length), section = sectionBefore(holder, menu.dataset.part) } =
    button.dataset;
  const url = new URL(withBase(`/r/${id}/`), location.href).href;
  const text = ruleAsMarkdown(holder.querySelector('.statement') ?? holder);
  const notes = keywordNotes(id);
  const credit = `— Pilotage 1.1, independent edition, ${section}, [${id}](${url})`;
  const citation = [
    `Pilotage 1.1, independent edition, requirement “${id}”, ${url}.`,
    ...notes,
    `It restates Part ${section.replace(' ', ', section ')} of the original: ${menu.dataset.original}`,
  ];
  return {
    Permalink: url,
    Quotation: `${indent([text, credit, ...notes].join('\n\n'), '> ')}\n`,
    Citation: citation.join(' '),
  };
}

/** Opens the menu that copies a rule, beside its Cite button. */
export function openCiteMenu(button: HTMLElement, menu: HTMLElement): void {
  const forms = formsOf(button, menu);
  const choices = menu.querySelectorAll('button');
  for (const choice of choices) {
    const text = forms[choice.value] ?? '';
    choice.onclick = () => {
      menu.hidePopover();
      void copyText(text, `${choice.value} copied`, `Copy it from here: ${text}`);
    };
  }
  button.focus();
  menu.showPopover();
  const { left, top, bottom } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  menu.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
  menu.style.top = `${scrollY + (bottom + GAP + height < innerHeight ? bottom + GAP : top - GAP - height)}px`;
  choices[0]?.focus();
}
