// Paints the game's cells on a canvas. A cell is a whole number of pixels wide and twice as tall, so a tile of two
// columns is square and no seam shows between cells.

import type { Row, Run } from "./protocol";

/** The sizes to try, in columns and rows. The first whose cells are wide enough to read is taken, or else the last. */
const SIZES = [[100, 30], [80, 24], [64, 20]] as const;
const READABLE_CSS_PIXELS = 8.5;
/** A letter of a monospace font is about this many ems wide. */
const LETTER_WIDTH = 0.602;

/** The part of its cell that a block fills: its top and its height. A font would leave gaps between blocks. */
const BLOCKS: Partial<Record<string, [number, number]>> = { "█": [0, 1], "▀": [0, 0.5], "▄": [0.5, 0.5] };
/** The edges of its cell that a line reaches, from the middle. */
const LINES: Partial<Record<string, string>> = { "│": "ns", "─": "ew", "┌": "es", "┐": "sw", "└": "ne", "┘": "nw" };

export class Grid {
  private readonly context: CanvasRenderingContext2D;
  private readonly font = getComputedStyle(document.body).getPropertyValue("--mono");
  private cellWidth = 1;
  private columns = 0;
  /** The text of each row. It is also the canvas's fallback content. */
  private lines: string[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("this browser has no canvas");
    this.context = context;
  }

  /** Fits the grid to the canvas, and returns its size. */
  fit(): { columns: number; rows: number } {
    const box = this.canvas.getBoundingClientRect();
    const width = (this.canvas.width = Math.round(box.width * devicePixelRatio));
    const height = (this.canvas.height = Math.round(box.height * devicePixelRatio));
    const widths = SIZES.map(([columns, rows]) => Math.floor(Math.min(width / columns, height / rows / 2)));
    const readable = widths.find((it) => it >= READABLE_CSS_PIXELS * devicePixelRatio);
    this.cellWidth = Math.max(2, readable ?? Math.max(...widths));
    this.columns = Math.floor(width / this.cellWidth);
    this.lines = Array<string>(Math.floor(height / this.cellWidth / 2)).fill("");
    return { columns: this.columns, rows: this.lines.length };
  }

  cellAt({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const box = this.canvas.getBoundingClientRect();
    const cells = (pixels: number) => Math.max(0, (pixels * devicePixelRatio) / this.cellWidth);
    return { x: Math.floor(cells(clientX - box.left)), y: Math.floor(cells(clientY - box.top) / 2) };
  }

  paint(rows: Row[]): void {
    for (const { y, runs } of rows) {
      this.lines[y] = runs.flatMap((run) => run.glyphs).join("");
      this.paintRow(y, runs);
    }
    if (rows.length > 0) this.canvas.textContent = this.lines.join("\n");
  }

  private paintRow(y: number, runs: Run[]): void {
    const { context, canvas, cellWidth } = this;
    const top = 2 * cellWidth * y;
    // The last row and the last column reach to the edge of the canvas.
    const height = y === this.lines.length - 1 ? canvas.height - top : 2 * cellWidth;
    context.save();
    context.beginPath();
    context.rect(0, top, canvas.width, height);
    context.clip();
    context.textAlign = "center";
    let left = 0;
    const placed = runs.map((run) => {
      const start = left;
      left += run.glyphs.length * run.columns * cellWidth;
      context.fillStyle = run.paper;
      context.fillRect(start, top, run === runs.at(-1) ? canvas.width : left - start, height);
      return { run, start };
    });
    for (const { run, start } of placed) this.paintGlyphs(run, start, top);
    context.restore();
  }

  private paintGlyphs(run: Run, start: number, top: number): void {
    const { context, cellWidth } = this;
    const [width, height, stroke] = [run.columns * cellWidth, 2 * cellWidth, Math.ceil(cellWidth / 12)];
    context.fillStyle = run.ink;
    context.font = `${run.italic ? "italic " : ""}${run.bold ? "bold " : ""}${cellWidth / LETTER_WIDTH}px ${this.font}`;
    run.glyphs.forEach((glyph, index) => {
      const [left, block, line] = [start + index * width, BLOCKS[glyph], LINES[glyph]];
      if (block) {
        context.fillRect(left, top + block[0] * height, width, block[1] * height);
      } else if (line) {
        const [x, y] = [left + Math.floor(width / 2), top + cellWidth];
        if (line.includes("n")) context.fillRect(x, top, stroke, cellWidth + stroke);
        if (line.includes("s")) context.fillRect(x, y, stroke, cellWidth);
        if (line.includes("w")) context.fillRect(left, y, x - left, stroke);
        if (line.includes("e")) context.fillRect(x, y, left + width - x, stroke);
      } else if (glyph !== " ") {
        // The variation selector keeps a phone from drawing an arrow as an emoji.
        const text = run.columns === 1 && glyph > "~" ? `${glyph}\ufe0e` : glyph;
        context.fillText(text, left + width / 2, top + Math.round(0.77 * height), width * 1.15);
      }
    });
    if (run.underlined) context.fillRect(start, top + height - 2 * stroke, run.glyphs.length * width, stroke);
  }
}
