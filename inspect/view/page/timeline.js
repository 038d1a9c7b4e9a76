const NAME_WIDTH = 110, AXIS_HEIGHT = 20, TALL_ROW = 22, THIN_ROW = 16;

/** Timeline has a row for each agent, coloured by the behavior that led. A notch in a row is a hit taken. */
class Timeline {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.pen = new Pen(canvas);
    /** @type {number[]} */
    this.rows = [];
    this.rowHeight = 1;
    this.selected = -1;
    this.span = [0, 1]; // ticks
  }

  /** @param {number} tick */
  x(tick) { return NAME_WIDTH + (this.pen.width - NAME_WIDTH - 8) * (tick - this.span[0]) / (this.span[1] - this.span[0]); }

  /** @param {number} x */
  tickAt(x) { return this.span[0] + (this.span[1] - this.span[0]) * (x - NAME_WIDTH) / (this.pen.width - NAME_WIDTH - 8); }

  /** @param {number} y @returns {number|undefined} */
  agentAt(y) { return this.rows[Math.floor(y / this.rowHeight)]; }

  /** Chooses the rows that are in view. The rest are scrolled to, as a newly selected one is. @param {number[]} agents @param {number} selected */
  layOut(agents, selected) {
    const box = byId('lanes'), room = clamp(Math.min(innerHeight / 4 - 60, innerWidth / 8), 2 * THIN_ROW, 10 * THIN_ROW);
    this.rowHeight = agents.length * TALL_ROW <= room ? TALL_ROW : THIN_ROW;
    const {rowHeight} = this, lanes = Math.min(agents.length, Math.floor(room / rowHeight)), row = agents.indexOf(selected);
    box.style.height = this.pen.canvas.style.height = `${lanes * rowHeight + AXIS_HEIGHT}px`;
    byId('more-lanes').style.height = `${(agents.length - lanes) * rowHeight}px`;
    if (selected !== this.selected && row >= 0) box.scrollTop = clamp(box.scrollTop, (row + 1 - lanes) * rowHeight, row * rowHeight);
    const first = clamp(Math.round(box.scrollTop / rowHeight), 0, agents.length - lanes);
    [this.selected, this.rows] = [selected, agents.slice(first, first + lanes)];
    this.pen.canvas.ariaLabel = `What led agents ${first + 1} to ${first + lanes} of ${agents.length}, over time`;
    return lanes < agents.length ? `${first + 1}–${first + lanes} of ${agents.length} ↕` : '';
  }

  /** @param {Viewer} viewer @param {Film} film */
  draw(viewer, film) {
    const {pen} = this, poses = film.last.poses, rate = film.scene.rate;
    const extent = this.layOut([...poses.keys()].filter(id => !isItem(poses[id])), viewer.selected), bottom = this.rows.length * this.rowHeight;
    this.span = [film.first.tick, Math.max(film.last.tick, film.first.tick + (viewer.live ? 30 * rate : 1))];
    pen.begin();
    pen.text(extent, [0, bottom + 13], ink('cover'), 'left', 700);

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
    const {pen} = this, height = this.rowHeight - (this.rowHeight > THIN_ROW ? 4 : 2), middle = y + height / 2 + 0.5;
    pen.text(film.label(id, 13), [NAME_WIDTH - 8, middle], ink(selected ? 'ink' : 'faint-ink'), 'right', selected ? 700 : 400);
    if (secret) return void pen.box(NAME_WIDTH, y, columns.length, height).fill(ink('rule', 0.5));
    for (let start = 0, end = 1; end <= columns.length; end++) {
      const leader = columns[start].poses[id]?.leader;
      if (end < columns.length && columns[end].poses[id]?.leader === leader) continue;
      if (leader) {
        const colour = film.colour(leader), pale = parseInt(colour.slice(3, 5), 16) > 0x88; // green is most of brightness
        pen.box(NAME_WIDTH + start, y, end - start, height).fill(colour);
        if (pen.measure(leader) + 10 < end - start) pen.text(leader, [NAME_WIDTH + start + 5, middle], ink(pale ? 'ink' : 'paper'));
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
