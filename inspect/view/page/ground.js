/** Ground draws what lies on the floor of a level: water, low cover and walls. */
class Ground {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.solid = outline(scene.solid);
    this.low = outline(scene.low);
    this.water = outline(scene.water);
    this.moving = 0; // how many walls this.still leaves out
    this.still = this.trace(scene.walls);
    this.layer = new Pen(document.createElement('canvas'));
    /** @type {unknown[]} what the layer shows */
    this.painted = [];
  }

  /** Sorts walls by what they are to a body of the default size. @param {Iterable<?Wall>} walls */
  trace(walls) {
    const paths = {full: new Path2D(), low: new Path2D(), step: new Path2D()};
    for (const w of walls) {
      const path = w && (opaque(w) ? paths.full : stopsWalking(w, 1.75 * this.scene.metre, this.scene.step) ? paths.low : w[6] !== w[7] ? paths.step : null);
      if (!w || !path) continue;
      path.moveTo(w[0], w[1]);
      path.lineTo(w[2], w[3]);
    }
    return paths;
  }

  /** @param {Pen} pen @param {Camera} camera @param {Frame} frame */
  draw(pen, camera, frame) {
    const wanted = [...camera.centre, ...camera.size, camera.zoom, devicePixelRatio, frame.moved];
    if (wanted.some((part, i) => part !== this.painted[i])) {
      this.layer.begin(pen.width, pen.height);
      this.paint(this.layer, camera, frame);
      this.painted = wanted;
    }
    pen.context.drawImage(this.layer.canvas, 0, 0, pen.width, pen.height);
  }

  /** @param {Pen} pen @param {Camera} camera @param {Frame} frame */
  paint(pen, camera, frame) {
    if (frame.moved.size !== this.moving) {
      this.moving = frame.moved.size;
      this.still = this.trace(this.scene.walls.filter((_, id) => !frame.moved.has(id)));
    }
    const solid = new Path2D(this.solid), reach = camera.reach(camera.centre), context = pen.context;
    if (this.scene.enclosed) solid.rect(camera.centre[0] - reach, camera.centre[1] - reach, 2 * reach, 2 * reach);
    context.save();
    camera.enter(context);
    for (const [colour, path] of Object.entries({water: this.water, low: this.low, wall: solid})) {
      context.fillStyle = ink(colour);
      context.fill(path, 'evenodd');
    }
    const pixel = Math.min(1, 0.3 + camera.zoom * this.scene.metre / 16) / camera.zoom; // thinner from afar
    /** @param {Path2D} path @param {string} colour @param {number} width @param {number[]} dashes */
    const stroke = (path, colour, width, dashes = []) => {
      Object.assign(context, {strokeStyle: ink(colour), lineWidth: width * pixel});
      context.setLineDash(dashes.map(dash => dash / camera.zoom));
      context.stroke(path);
    };
    for (const paths of [this.still, this.trace(frame.moved.values())]) {
      stroke(paths.step, 'step-edge', 1.5, [1, 4]);
      stroke(paths.low, 'low-edge', 2.5);
      stroke(paths.full, 'ink', 2);
    }
    context.restore();
    for (const fixture of this.scene.fixtures ?? []) drawFixture(pen, camera.pixel(fixture.at), 0.4 * fixture.side * camera.zoom, fixture.name);
    for (const {text, at} of this.scene.captions ?? []) {
      const [x, y] = camera.pixel(at);
      pen.text(text, [x, y + 2], ink('paper'), 'left', 700);
    }
  }
}

/** @param {number[][]} loops */
function outline(loops) {
  const path = new Path2D();
  for (const loop of loops) {
    path.moveTo(loop[0], loop[1]);
    for (let i = 2; i < loop.length; i += 2) path.lineTo(loop[i], loop[i + 1]);
  }
  return path;
}

/** @param {string} name */
function fixtureColour(name) { return ink({door: 'low', pit: 'ink', teleporter: 'water', 'false wall': 'faint-ink'}[name] ?? 'shade', 0.7); }

/** Marks a dungeon's cell, and names it if there is room. @param {Pen} pen @param {Point} centre @param {number} half @param {string} name */
function drawFixture(pen, [x, y], half, name) {
  const tip = name === 'up' ? -half : half;
  if (name === 'up' || name === 'down') pen.polygon([x - half, y - tip], [x + half, y - tip], [x, y + tip]);
  else pen.box(x - half, y - half, 2 * half, 2 * half, name === 'teleporter' ? half : half / 4);
  pen.fill(fixtureColour(name)).stroke(ink('ink', 0.6), 1);
  if (pen.measure(name) < 2.4 * half) pen.text(name, [x, y], ink(name === 'pit' || name === 'false wall' ? 'paper' : 'ink'), 'center');
}
