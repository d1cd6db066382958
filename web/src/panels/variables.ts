// The stepper's variables. A vector is a row of cells under their positions, and a matrix a grid.
import { type Child, element, fill, make } from "../dom";
import type { ShownCell, ShownGrid, ShownVariable } from "../protocol";

/** A row and a column. */
type Position = [number, number];

/** `turnTo` asks for the page that has one of a variable's cells. */
export function drawVariables(variables: ShownVariable[], turnTo: (name: string, cell: Position) => void): void {
  const row = ({ name, isPublic, value }: ShownVariable): Child[] => [
    make("dt", {}, name, isPublic && make("small", {}, " pública")),
    make("dd", {}, ...("corner" in value ? [drawGrid(value), ...pagers(name, value, (cell) => turnTo(name, cell))] : [drawCell(value)])),
  ];
  const focused = document.activeElement?.closest("#variables select")?.ariaLabel;
  const holder = fill(element("variables"), variables.length ? make("dl", {}, ...variables.flatMap(row)) : "Nenhuma tem valor ainda.");
  [...holder.querySelectorAll("select")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  for (const grid of holder.querySelectorAll(".cells")) {
    const changed = grid.querySelector("mark")?.closest("td");
    if (changed) grid.scrollLeft = changed.offsetLeft - grid.clientWidth / 2;
  }
}

function drawCell({ text, isChanged }: ShownCell): Child {
  return isChanged ? make("mark", {}, text, make("span", { className: "unseen" }, " (mudou)")) : text;
}

function drawGrid({ isMatrix, corner, rows }: ShownGrid): Child {
  const positions = Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, at) => make("th", { scope: "col" }, String(corner[1] + at)));
  const drawRow = (cells: ShownCell[], at: number): Child =>
    make("tr", {}, isMatrix && make("th", { scope: "row" }, String(corner[0] + at)), ...cells.map((cell) => make("td", {}, drawCell(cell))));
  const table = make("table", {}, make("tr", {}, isMatrix && make("td", { className: "corner" }), ...positions), ...rows.map(drawRow));
  return make("div", { className: "cells", tabIndex: 0 }, table);
}

/** A list of pages for each direction in which there are several. */
function pagers(name: string, { isMatrix, size, page, corner }: ShownGrid, turnTo: (cell: Position) => void): Child[] {
  return ([0, 1] as const).map((axis) => {
    const what = isMatrix ? ["linhas", "colunas"][axis] : "posições";
    const starts = pageStarts(size[axis], page[axis], corner[axis]);
    const options = starts.map((start) => make("option", { value: String(start), selected: start === corner[axis] }, `${what} ${start} a ${Math.min(size[axis], start + page[axis] - 1)}`));
    const list = make("select", { ariaLabel: `${what} de ${name}` }, ...options);
    list.onchange = (): void => turnTo(axis ? [corner[0], Number(list.value)] : [Number(list.value), corner[1]]);
    return starts.length > 1 && list;
  });
}

/** Of a huge vector: the pages near this one, and others spread over the rest, from which to get nearer. */
function pageStarts(size: number, page: number, current: number): number[] {
  const [last, here] = [Math.floor((size - 1) / page), (current - 1) / page];
  const numbers = new Set([0, last]);
  for (let stride = 1; stride <= last; stride *= 20) {
    for (let count = -20; count <= 20; count++) numbers.add(here + count * stride);
  }
  return [...numbers].filter((number) => number >= 0 && number <= last).sort((a, b) => a - b).map((number) => number * page + 1);
}
