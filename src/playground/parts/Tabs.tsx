import type { ComponentChildren, JSX } from 'preact';

interface Props<Id extends string> {
  label: string;
  class: string;
  tabs: readonly { readonly id: Id; readonly label: ComponentChildren }[];
  selected: Id | undefined;
  /** Gives the element id of a tab's panel. */
  panelOf(id: Id): string;
  /** `byArrow` tells a move along the row from a press. */
  onSelect(id: Id, byArrow: boolean): void;
}

/** A row of tabs, with one stop for the Tab key and the arrow keys within. */
export function Tabs<Id extends string>(props: Props<Id>): JSX.Element {
  const { tabs, selected, onSelect } = props;
  const move = (event: KeyboardEvent, from: number): void => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || !(event.currentTarget instanceof Element)) return;
    event.preventDefault();
    const index = (to + tabs.length) % tabs.length;
    event.currentTarget.parentElement?.querySelectorAll('button')[index]?.focus();
    const tab = tabs[index];
    if (tab) onSelect(tab.id, true);
  };
  return (
    <div class={`pg-tabs ${props.class}`} role="tablist" aria-label={props.label}>
      {tabs.map(({ id, label }, index) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          aria-controls={props.panelOf(id)}
          tabIndex={id === (selected ?? tabs[0]?.id) ? 0 : -1}
          onClick={() => onSelect(id, false)}
          onKeyDown={(event) => move(event, index)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
