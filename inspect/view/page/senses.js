/** Senses draws what one agent senses and wants on one frame. */
class Senses {
  /** @param {Stage} stage @param {Film} film @param {Pose} pose */
  constructor(stage, film, pose) {
    this.pen = stage.pen;
    this.layer = stage.layer;
    this.camera = stage.camera;
    this.film = film;
    this.pose = pose;
  }

  /** Gives the pixels of some points. @param {?number[]} flat x and y of each */
  pixels(flat) {
    return Array.from({length: (flat?.length ?? 0) / 2}, (_, i) => this.camera.pixel(flat?.slice(2 * i, 2 * i + 2) ?? []));
  }

  /** Shades the ground that its enemy cannot see. */
  drawShadows() {
    const {pen, pose} = this;
    for (const [lit, colour] of /** @type {const} */ ([[pose.litLow ?? pose.lit, ink('half-shade', 0.85)], [pose.lit, ink('shade', 0.9)]])) {
      if (!lit) continue;
      pen.lines([this.pixels(lit), [[0, 0], [pen.width, 0], [pen.width, pen.height], [0, pen.height]]]);
      pen.context.fillStyle = colour;
      pen.context.fill('evenodd');
    }
  }

  /** Tints its field of view or, as fog, all else. @param {boolean} fog */
  drawView(fog) {
    const {pen, layer, camera, pose} = this, reach = Math.min(pose.who.sight, camera.reach(pose.at));
    if (!pose.view) return;
    const [x, y] = camera.pixel(pose.at), ahead = heading(pose) * camera.flip, context = layer.context;
    layer.begin(pen.width, pen.height);
    layer.line([x, y]);
    context.arc(x, y, reach * camera.zoom, ahead - pose.who.field / 2, ahead + pose.who.field / 2);
    const glow = context.createRadialGradient(x, y, 0, x, y, Math.max(reach * camera.zoom, 1));
    glow.addColorStop(0, fog ? '#000' : '#ffc83c55');
    glow.addColorStop(1, fog ? '#000' : '#ffc83c1c');
    context.fillStyle = glow;
    context.fill();
    context.globalCompositeOperation = 'destination-in';
    layer.lines([this.pixels(pose.view)]).fill('#000');
    if (fog) {
      context.globalCompositeOperation = 'source-out';
      layer.box(0, 0, pen.width, pen.height).fill('#3d54808c');
    }
    context.globalCompositeOperation = 'source-over';
    pen.context.drawImage(layer.canvas, 0, 0, pen.width, pen.height);
  }

  drawRays() {
    const {pen, camera, pose} = this, [x, y, first, step, ...lengths] = pose.rays ?? [], longest = Math.max(...lengths);
    const ends = lengths.map((length, i) => camera.pixel(along([x, y], first + i * step, length)));
    pen.lines(ends.map(end => [camera.pixel(pose.at), end])).stroke(ink('own-fire', 0.16), 1);
    ends.forEach((end, i) => lengths[i] < longest && pen.circle(end, 2.2).fill(ink('paper')).stroke(ink('own-fire'), 1));
  }

  /** Marks the occlusion points, the chosen cover with the way there, and where an unseen enemy is thought to be. */
  drawCover() {
    const {pen, camera, pose} = this, size = Math.max(6, pose.who.radius * camera.zoom + 3);
    /** @type {Point[]} */
    const marked = [];
    for (const [x, y] of this.pixels(pose.corners)) {
      if (marked.some(other => distance(other, [x, y]) < 14)) continue;
      marked.push([x, y]);
      pen.polygon([x, y - 5.5], [x + 5.5, y], [x, y + 5.5], [x - 5.5, y]).fill(ink('occlusion')).stroke(ink('ink'), 1.2);
    }
    if (pose.cover) {
      const [x, y] = camera.pixel(pose.cover);
      if (pose.cover.length > 2) pen.line(camera.pixel(pose.at), camera.pixel(pose.cover.slice(2)), [x, y]).stroke(ink('cover'), 1.5, [4, 5]);
      pen.box(x - size, y - size, 2 * size, 2 * size, 4).fill(ink('cover', 0.25)).stroke(ink('cover'), 2);
    }
    if (pose.belief) pen.doubt(camera.pixel(pose.belief), size, 1);
  }

  /** Draws an arrow for each behavior that wants to move: a bold one if it has a share in the result. */
  drawVectors() {
    const {pen, camera, pose} = this, from = camera.pixel(pose.at), vectors = pose.vectors ?? [];
    const start = Math.max(4, pose.who.radius * camera.zoom), full = clamp(6 * start, 44, 110); // pixels for top speed
    for (const bold of [false, true]) {
      pose.behaviors?.forEach((name, i) => {
        const [x, y, share] = vectors.slice(3 * i), length = Math.min(Math.hypot(x, y) / 100, 1.5), angle = Math.atan2(y * camera.flip, x);
        if (!(length > 0.02) || share > 0 !== bold) return;
        pen.arrow(along(from, angle, start), along(from, angle, start + 10 + full * length), faded(this.film.colour(name), bold ? 1 : 0.6), bold ? 4 : 2);
      });
    }
  }
}
