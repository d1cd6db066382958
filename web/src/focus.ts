// When what has the focus is hidden, disabled or removed, the keyboard must not be sent back to the top of the page.

/** `homeOf` says where the focus goes instead, given the id of the pane that lost it. */
export function guardFocus(homeOf: (pane: string | undefined) => HTMLElement | null | undefined): void {
  let last: { focused: HTMLElement; pane?: string } | undefined;
  addEventListener("focusin", ({ target }) => {
    // A dialog gives the focus back by itself.
    last = target instanceof HTMLElement && !target.closest("dialog") ? { focused: target, pane: target.closest(".pane")?.id } : undefined;
  });
  // A click on the page's background leaves the focus nowhere on purpose.
  addEventListener("mousedown", ({ target }) => target instanceof Node && !last?.focused.contains(target) && (last = undefined), true);

  const rescue = (): void => {
    if (!last || (document.activeElement !== last.focused && document.activeElement !== document.body)) return;
    if (last.focused.matches(":disabled") || !last.focused.getClientRects().length) homeOf(last.pane)?.focus({ preventScroll: true });
  };
  new MutationObserver(rescue).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}
