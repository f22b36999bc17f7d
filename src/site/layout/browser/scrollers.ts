/** Lets the keyboard reach a table only while it is too wide for the page and so scrolls. */
export function wireScrollers(): void {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute('tabindex', '0');
      else target.removeAttribute('tabindex');
    }
  });
  for (const table of document.querySelectorAll('main table:not([tabindex])')) observer.observe(table);
}
