const MOST_LABELLED = 12; // bodies on the map; a larger crowd goes without names
const MOST_TRACED = 50; // likewise; of a larger crowd only the selected one has a trail and a way
const TRAIL_SECONDS = 4, SHOT_SECONDS = 0.35;

/** Stage draws the map. */
class Stage {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.pen = new Pen(canvas);
    this.layer = new Pen(document.createElement('canvas'));
    this.camera = new Camera(canvas);
    /** @type {?Ground} */
    this.ground = null;
    /** @type {number[]} the IDs of the bodies that were drawn */
    this.shown = [];
    /** @type {Map<number, {at: Point, tick: number}>} where the player last saw each enemy */
    this.glimpses = new Map();
  }

  /** @param {Viewer} viewer @param {Film} film */
  draw(viewer, film) {
    const {pen, camera} = this, frame = film.glide(viewer.tick), selected = frame.poses[viewer.selected];
    const player = frame.poses[viewer.player], fog = Boolean(player) && viewer.foggy;
    const subject = fog ? player : selected, senses = subject && !subject.dead ? new Senses(this, film, subject) : null;
    const inspected = fog || viewer.steering && subject === player ? null : senses;
    if (this.ground?.scene !== film.scene) this.ground = new Ground(film.scene);
    camera.measure();
    const followed = viewer.steering && !camera.fitted ? player : viewer.shows('follow') ? selected : null;
    if (followed) [camera.centre, camera.fitted] = [followed.at, null];

    pen.begin();
    pen.box(0, 0, pen.width, pen.height).fill(ink('lit-floor'));
    if (fog || viewer.shows('view')) senses?.drawView(fog);
    if (viewer.shows('cover')) inspected?.drawShadows();
    this.ground.draw(pen, camera, frame);
    if (viewer.shows('rays')) inspected?.drawRays();
    viewer.live?.queries.draw(this);

    this.shown = [...frame.poses.keys()].filter(id => {
      const pose = frame.poses[id];
      return pose.who.radius > 0 && (!fog || pose.dead || pose === player || player.inView?.includes(id));
    });
    if (fog) this.drawGlimpses(film, frame, player);
    const side = player ?? selected ?? frame.poses[0];
    if (viewer.shows('trails') && !fog) this.drawTrails(film, frame, viewer.selected);
    if (viewer.shows('ways') && !fog) this.drawWays(frame, viewer.selected);
    if (viewer.shows('cover')) inspected?.drawCover();
    for (const dead of [true, false]) {
      for (const id of this.shown) if (frame.poses[id].dead === dead) this.drawBody(film, frame.poses[id], side, id === viewer.selected && !fog);
    }
    this.drawShots(film, frame, side, viewer.steering ? viewer.player : -1);
    if (viewer.shows('vectors')) inspected?.drawVectors();
    this.drawLabels(film, frame, viewer);
    this.drawScale(film.scene.metre);
  }

  /** Gives a body's radius in pixels. @param {Pose} pose */
  size(pose) { return Math.max(pose.who.radius * this.camera.zoom, pose.who.neutral ? 2.5 : 3); }

  /** Finds the body under a pixel, or gives -1. @param {Frame} frame @param {Point} pixel */
  pick(frame, pixel) {
    let picked = -1, nearest = 12;
    for (const id of this.shown) {
      const pose = frame.poses[id], gap = pose ? distance(this.camera.pixel(pose.at), pixel) - this.size(pose) : Infinity;
      if (gap < nearest) [picked, nearest] = [id, gap];
    }
    return picked;
  }

  /** Marks for a while where an enemy went out of the player's view. @param {Film} film @param {Frame} frame @param {Pose} player */
  drawGlimpses(film, frame, player) {
    for (const id of this.shown) if (hostile(frame.poses[id], player)) this.glimpses.set(id, {at: frame.poses[id].at, tick: frame.tick});
    for (const [id, {at, tick}] of this.glimpses) {
      const left = 1 - (frame.tick - tick) / film.scene.rate / TRAIL_SECONDS;
      if (left <= 0 || left > 1 || frame.poses[id]?.dead !== false) this.glimpses.delete(id);
      else if (left < 1) this.pen.doubt(this.camera.pixel(at), this.size(frame.poses[id]) + 3, left);
    }
  }

  /** Draws each path in the colours of the behaviors that led. @param {Film} film @param {Frame} frame @param {number} selected */
  drawTrails(film, frame, selected) {
    const frames = film.recent(frame.tick, TRAIL_SECONDS), stretch = Math.ceil(frames.length / 16);
    this.pen.context.lineCap = 'butt';
    for (const id of frame.poses.length > MOST_TRACED ? [selected] : this.shown) {
      for (let start = 0, end = 1; end < frames.length; end++) {
        const pose = frames[end].poses[id];
        if (film.leaps(frames[end - 1], frames[end], id)) start = end;
        else if (end - start >= stretch || frames[end + 1]?.poses[id].leader !== pose.leader) {
          const path = frames.slice(start, end + 1).map(f => this.camera.pixel(f.poses[id].at));
          this.pen.line(...path).stroke(faded(film.colour(pose.leader), 0.9 * end / frames.length), id === selected ? 4 : 2.5);
          start = end;
        }
      }
    }
    this.pen.context.lineCap = 'round';
  }

  /** Dashes each planned way, from its end so that the dashes stand still. @param {Frame} frame @param {number} selected */
  drawWays(frame, selected) {
    for (const id of frame.poses.length > MOST_TRACED ? [selected] : this.shown) {
      const pose = frame.poses[id], way = pose?.way;
      if (!way?.length) continue;
      const points = Array.from({length: way.length / 2}, (_, i) => this.camera.pixel(way.slice(2 * i, 2 * i + 2))).reverse();
      const colour = ink('ink', id === selected ? 0.9 : 0.45);
      this.pen.line(...points, this.camera.pixel(pose.at)).stroke(colour, 1.3, [6, 5]);
      this.pen.circle(points[0], 3).fill(ink('paper')).stroke(colour, 1.3);
    }
  }

  /** Fills a body with its leader's colour. Those hostile to a side have a red, spiked rim. @param {Film} film @param {Pose} pose @param {Pose} side @param {boolean} selected */
  drawBody(film, pose, side, selected) {
    const {pen} = this, at = this.camera.pixel(pose.at), size = this.size(pose), ahead = heading(pose) * this.camera.flip;
    const foe = hostile(pose, side), rim = ink(foe ? 'enemy-fire' : 'ink'), line = clamp(size / 4, 1, 2.5);
    if (selected) pen.circle(at, size + 6).stroke(ink('paper', 0.9), 4).stroke(ink('ink', 0.7), 1.2);
    if (pose.dead) return void pen.cross(at, 0.7 * size).stroke(faded(rim, 0.7), 1.4 * line);
    if (pose.who.neutral) return void pen.box(at[0] - size, at[1] - size, 2 * size, 2 * size, size / 3).fill(film.tint(pose.who.kind)).stroke(ink('faint-ink'), 1);
    if (foe) pen.polygon(...Array.from({length: 16}, (_, i) => along(at, ahead + i * Math.PI / 8, size * (i % 2 ? 0.95 : 1.35)))).fill(rim);
    pen.line(at, along(at, ahead, 1.8 * size)).stroke(rim, 1.5 * line);
    pen.circle(at, size - line / 2).fill(pose.crouching ? ink('paper') : film.colour(pose.leader)).stroke(rim, line);
    if (pose.crouching) pen.circle(at, size / 2).fill(film.colour(pose.leader));
  }

  /** @param {Film} film @param {Frame} frame @param {Pose} side @param {number} player */
  drawShots(film, frame, side, player) {
    const {pen, camera} = this;
    /** @param {Shot} shot */
    const colour = shot => ink(hostile(frame.poses[shot[4]] ?? side, side) ? 'enemy-fire' : 'own-fire');
    let pain = 0;
    for (const past of film.recent(frame.tick, SHOT_SECONDS)) {
      const age = (frame.tick - past.tick) / film.scene.rate / SHOT_SECONDS;
      for (const shot of age < 1 ? past.shots : []) {
        const from = camera.pixel(shot), to = camera.pixel(shot.slice(2)), hit = shot[5] >= 0;
        if (!shot[6]) pen.line(between(from, to, age * age), to).stroke(faded(colour(shot), (hit ? 0.95 : 0.6) * (1 - age)), hit ? 2.5 : 1.5);
        pen.circle(to, hit ? Math.min(this.size(side), 8) * (0.6 + 1.6 * age) : 2 + 4 * age).fill(ink('occlusion', hit ? 0.8 * (1 - age) : 0)).stroke(faded(colour(shot), 1 - age), 1.5);
        if (hit && shot[5] === player) pain = 1 - age;
      }
    }
    for (const shot of frame.flying) {
      const from = camera.pixel(shot), to = camera.pixel(shot.slice(2));
      pen.line(between(to, from, Math.min(1, 22 / distance(from, to))), to).stroke(faded(colour(shot), 0.4), 4);
      pen.circle(to, 4.5).fill(ink('occlusion')).stroke(colour(shot), 2);
    }
    if (pain > 0) pen.box(0, 0, pen.width, pen.height).stroke(ink('enemy-fire', 0.6 * pain), 24);
  }

  /** Names each body and its leader, above its health. @param {Film} film @param {Frame} frame @param {Viewer} viewer */
  drawLabels(film, frame, viewer) {
    const {pen} = this, living = this.shown.filter(id => {
      const {dead, who, at} = frame.poses[id], [x, y] = this.camera.pixel(at);
      return !dead && (!who.neutral || id === viewer.selected) && x > 0 && x < pen.width && y > 0 && y < pen.height;
    });
    /** @type {number[][]} */
    const taken = [];
    for (const id of living.sort((a, b) => Number(b === viewer.selected) - Number(a === viewer.selected))) {
      const pose = frame.poses[id], [x, y] = this.camera.pixel(pose.at), size = this.size(pose), above = y - 1.4 * size - 9;
      if (pose.health < pose.who.maxHealth && size > 4) {
        pen.box(x - 15, above, 30, 5, 2.5).fill(ink('paper')).stroke(ink('ink', 0.5), 1);
        pen.box(x - 15, above, 30 * pose.health / pose.who.maxHealth, 5, 2.5).fill(ink('ink'));
      }
      if (living.length > MOST_LABELLED && id !== viewer.selected || id === viewer.player && viewer.steering) continue;
      const name = film.label(id, 20), leader = shorten(pose.leader, 24), indent = pen.measure(name, 700) + 7;
      const width = indent + (leader ? pen.measure(leader) + 6 : 0) + 7, left = x - width / 2;
      const rise = id === viewer.selected && pose.vectors?.some((y, i) => i % 3 === 1 && y * this.camera.flip < -20); // an arrow is in the way
      const start = clamp(left, 2, pen.width - width - 2), middle = above < 26 || rise ? y + 1.4 * size + 18 : above - 13;
      if (taken.some(([l, m, w]) => start < l + w && l < start + width && Math.abs(m - middle) < 20)) continue;
      taken.push([start, middle, width]);
      pen.box(start, middle - 10, width, 20, 6).fill(ink('paper', 0.88)).stroke(film.colour(pose.leader), 1.2);
      pen.text(name, [start + 7, middle + 0.5], ink('ink'), 'left', 700);
      pen.text(leader, [start + indent + 6, middle + 0.5], ink('faint-ink'));
    }
  }

  /** @param {number} metre */
  drawScale(metre) {
    const {pen} = this, metres = roundBelow(140 / (this.camera.zoom * metre)), length = metres * metre * this.camera.zoom, y = pen.height - 24;
    pen.box(12, y - 12, length + pen.measure(`${metres} m`) + 28, 24, 6).fill(ink('paper', 0.9));
    pen.line([22, y - 4], [22, y + 3], [22 + length, y + 3], [22 + length, y - 4]).stroke(ink('ink'), 1.5);
    pen.text(`${metres} m`, [30 + length, y], ink('ink'));
  }
}
