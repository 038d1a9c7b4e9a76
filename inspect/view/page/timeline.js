const NAME_WIDTH = 110, AXIS_HEIGHT = 20, MOST_ROWS = 20;

/** Timeline has a row for each agent, coloured by the behavior that led. A notch in a row is a hit taken. */
class Timeline {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.pen = new Pen(canvas);
    /** @type {number[]} */
    this.rows = [];
    this.rowHeight = 1;
    this.span = [0, 1]; // ticks
  }

  /** @param {number} tick */
  x(tick) { return NAME_WIDTH + (this.pen.width - NAME_WIDTH - 8) * (tick - this.span[0]) / (this.span[1] - this.span[0]); }

  /** @param {number} x */
  tickAt(x) { return this.span[0] + (this.span[1] - this.span[0]) * (x - NAME_WIDTH) / (this.pen.width - NAME_WIDTH - 8); }

  /** @param {number} y @returns {number|undefined} */
  agentAt(y) { return this.rows[Math.floor(y / this.rowHeight)]; }

  /** @param {Viewer} viewer @param {Film} film */
  draw(viewer, film) {
    const {pen} = this, poses = film.last.poses, rate = film.scene.rate;
    const agents = [...poses.keys()].filter(id => !poses[id].who.neutral);
    const page = Math.floor(Math.max(0, agents.indexOf(viewer.selected)) / MOST_ROWS) * MOST_ROWS;
    this.rows = agents.slice(page, page + MOST_ROWS);
    const lanes = Math.min(agents.length, MOST_ROWS);
    this.rowHeight = clamp(Math.floor(110 / lanes), 6, 22);
    this.span = [film.first.tick, Math.max(film.last.tick, film.first.tick + (viewer.live ? 30 * rate : 1))];
    const bottom = lanes * this.rowHeight;
    pen.canvas.style.height = `${bottom + AXIS_HEIGHT}px`;
    pen.begin();

    const every = roundBelow((this.span[1] - this.span[0]) / rate * 160 / Math.max(pen.width, 160));
    for (let n = Math.ceil((this.span[0] - 1) / rate / every); n * every * rate <= this.span[1]; n++) {
      const x = Math.max(this.x(n * every * rate), NAME_WIDTH);
      pen.line([x, 0], [x, bottom + 3]).stroke(ink('rule'), 1);
      pen.text(`${Number((n * every).toPrecision(6))} s`, [x, bottom + 13], ink('faint-ink'), x > pen.width - 24 ? 'right' : 'center');
    }
    /** @type {Frame[]} */
    const columns = [];
    for (let x = NAME_WIDTH; x <= this.x(film.last.tick); x++) columns.push(film.at(this.tickAt(x)));
    this.rows.forEach((id, row) => this.drawRow(film, columns, id, row * this.rowHeight, id === viewer.selected, viewer.secret(id)));

    const x = this.x(viewer.tick);
    pen.line([x, 0], [x, bottom + 2]).stroke(ink('paper'), 4).stroke(ink('ink'), 2);
    pen.polygon([x, bottom], [x + 5, bottom + 7], [x - 5, bottom + 7]).fill(ink('ink'));
  }

  /** @param {Film} film @param {Frame[]} columns one to a pixel @param {number} id @param {number} y @param {boolean} selected @param {boolean} secret */
  drawRow(film, columns, id, y, selected, secret) {
    const {pen} = this, height = this.rowHeight - (this.rowHeight > 12 ? 4 : 1), middle = y + height / 2 + 0.5;
    if (selected || this.rowHeight > 12) {
      pen.text(shorten(film.last.poses[id].who.name, 13), [NAME_WIDTH - 8, Math.max(middle, 6)], ink(selected ? 'ink' : 'faint-ink'), 'right', selected ? 700 : 400);
    }
    if (secret) return void pen.box(NAME_WIDTH, y, columns.length, height).fill(ink('rule', 0.5));
    for (let start = 0, end = 1; end <= columns.length; end++) {
      const leader = columns[start].poses[id]?.leader;
      if (end < columns.length && columns[end].poses[id]?.leader === leader) continue;
      if (leader) {
        const colour = film.colour(leader), pale = parseInt(colour.slice(3, 5), 16) > 0x88; // green is most of brightness
        pen.box(NAME_WIDTH + start, y, end - start, height).fill(colour);
        if (height > 12 && pen.measure(leader) + 10 < end - start) pen.text(leader, [NAME_WIDTH + start + 5, middle], ink(pale ? 'ink' : 'paper'));
      }
      start = end;
    }
    for (let i = 1; i < columns.length; i++) {
      if (columns[i].poses[id]?.health < columns[i - 1].poses[id]?.health) {
        const x = NAME_WIDTH + i, size = Math.min(height / 3, 5);
        pen.polygon([x - size, y + height], [x, y + height - 1.3 * size], [x + size, y + height]).fill(ink('paper'));
      }
    }
  }
}
