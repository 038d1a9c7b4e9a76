// Sight and rays, worked out from the walls as package perception does, so that a page need not store them.

const GLASS = 1, CURTAIN = 2, FENCE = 3; // materials
const RAY_RANGE = 25, COVER_RANGE = 50; // a sensor's, in body radii

/** @typedef {{at: Point, height: number}} Eye */

/** @param {Point} a @param {Point} b */
function distance(a, b) { return Math.hypot(b[0] - a[0], b[1] - a[1]); }

/** @param {Point} from @param {number} angle in radians @param {number} length */
function along(from, angle, length) { return [from[0] + length * Math.cos(angle), from[1] + length * Math.sin(angle)]; }

/** @param {Point} a @param {Point} b @param {number} t */
function between(a, b, t) { return [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]; }

/** @param {number} x @param {number} low @param {number} high */
function clamp(x, low, high) { return Math.min(Math.max(x, low), high); }

/** @param {Pose} pose */
function heading(pose) { return pose.facing * Math.PI / 180; }

/** @param {Pose} pose */
function stature(pose) { return pose.who.height / (pose.crouching ? 2 : 1); }

/** @param {Pose} pose @returns {Eye} */
function eyeOf(pose) { return {at: pose.at, height: pose.feet + 0.75 * stature(pose)}; }

/** @param {Wall} w */
function opaque(w) { return w[8] !== GLASS && w[5] <= w[4]; }

/** @param {Wall} w @param {number} height @param {number} step */
function stopsWalking(w, height, step) {
  return w[8] !== CURTAIN && (w[8] === FENCE || w[5] - w[4] < height || w[4] - Math.min(w[6], w[7]) > step);
}

/** Tells how far along a line it meets a wall, from 0 to 1, or gives Infinity. @param {Point} from @param {Point} to @param {Wall} w */
function meeting(from, to, w) {
  const dx = to[0] - from[0], dy = to[1] - from[1], wx = w[2] - w[0], wy = w[3] - w[1], ox = w[0] - from[0], oy = w[1] - from[1];
  const cross = dx * wy - dy * wx, t = (ox * wy - oy * wx) / cross, u = (ox * dy - oy * dx) / cross;
  return t >= 0 && t <= 1 && u >= 0 && u <= 1 ? t : Infinity;
}

/** Tells whether an eye sees some of an upright. @param {Wall[]} walls @param {Eye} eye @param {Point} at @param {number} feet @param {number} height */
function sees(walls, eye, at, feet, height) {
  let low = feet - eye.height, high = low + height;
  for (const w of walls) {
    const t = meeting(eye.at, at, w);
    if (t > 1 || w[8] === GLASS) continue;
    low = Math.max(low, (w[4] - eye.height) / t);
    high = Math.min(high, (w[5] - eye.height) / t);
    if (opaque(w) || low > high) return false;
  }
  return true;
}

/** Tells whether one body has some of another in its field of view. @param {Wall[]} walls @param {Pose} pose @param {Pose} other */
function inView(walls, pose, other) {
  const bearing = Math.atan2(other.at[1] - pose.at[1], other.at[0] - pose.at[0]);
  return distance(pose.at, other.at) <= pose.who.sight && Math.cos(bearing - heading(pose)) >= Math.cos((pose.who.field || 2 * Math.PI) / 2) &&
    [0, -1, 1].some(side => sees(walls, eyeOf(pose), along(other.at, bearing + Math.PI / 2, side * other.who.radius), other.feet, stature(other)));
}

/** Casts a body's fan. @param {Wall[]} walls @param {Pose} pose @param {number} step @returns {{end: Point, hit: boolean}[]} */
function castRays(walls, pose, step) {
  const blocking = walls.filter(w => stopsWalking(w, pose.who.height, step));
  return Array.from({length: pose.who.rays}, (_, i) => {
    const end = along(pose.at, heading(pose) + 2 * Math.PI * i / pose.who.rays, RAY_RANGE * pose.who.radius);
    const t = blocking.reduce((nearest, w) => Math.min(nearest, meeting(pose.at, end, w)), 1);
    return {end: between(pose.at, end, t), hit: t < 1};
  });
}

/** @param {Wall} w @param {Point} at */
function gapTo(w, at) {
  const dx = w[2] - w[0], dy = w[3] - w[1], x = at[0] - w[0], y = at[1] - w[1], t = clamp((x * dx + y * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return Math.hypot(x - t * dx, y - t * dy);
}

/** Drops the walls that lie behind opaque ones, as far as a fine fan can tell. A scanned map has thousands. @param {Wall[]} walls @param {Point} eye */
function foremost(walls, eye) {
  const rays = 2048, step = 2 * Math.PI / rays, depths = new Float64Array(rays).fill(Infinity);
  const spans = walls.map(w => {
    const ax = w[0] - eye[0], ay = w[1] - eye[1], bx = w[2] - eye[0], by = w[3] - eye[1], cross = ax * by - ay * bx;
    const start = Math.atan2(ay, ax) / step + 2 * rays, sweep = Math.atan2(cross, ax * bx + ay * by) / step;
    const first = Math.ceil(Math.min(start, start + sweep)), last = Math.floor(Math.max(start, start + sweep));
    for (let ray = first; ray <= last && cross !== 0 && opaque(w); ray++) {
      depths[ray % rays] = Math.min(depths[ray % rays], Math.abs(cross / (Math.cos(ray * step) * (by - ay) - Math.sin(ray * step) * (bx - ax))));
    }
    return [first - 1, last + 1];
  });
  return walls.filter((w, i) => {
    const gap = 0.99 * gapTo(w, eye);
    for (let ray = spans[i][0]; ray <= spans[i][1]; ray++) if (gap <= depths[ray % rays]) return true;
    return false;
  });
}

/**
 * Outlines where a body of some height is hidden from an eye, as far as reach. It takes the ground behind each wall to be level.
 * @param {Wall[]} walls @param {Eye} eye @param {number} height @param {number} reach @returns {Point[][]} all wound the same way
 */
function shadows(walls, eye, height, reach) {
  /** @type {Point[][]} */
  const all = [];
  for (const w of walls) {
    let a = [w[0], w[1]], b = [w[2], w[3]];
    const side = (b[0] - a[0]) * (eye.at[1] - a[1]) - (b[1] - a[1]) * (eye.at[0] - a[0]); // above 0 if the eye is to the left
    if (w[8] === GLASS || side === 0) continue;
    if (side < 0) [a, b] = [b, a];
    const far = Math.min(reach / gapTo(w, eye.at), 1e4);
    /** Adds the shadow between two enlargements of the wall about the eye. @param {number} from @param {number} to */
    const add = (from, to) => {
      [from, to] = [Math.max(from, 1), Math.min(to, far)];
      if (from < to) all.push([between(eye.at, a, from), between(eye.at, b, from), between(eye.at, b, to), between(eye.at, a, to)]);
    };
    const feet = w[side > 0 ? 7 : 6] - eye.height, sill = w[4] - eye.height, lintel = w[5] - eye.height;
    if (opaque(w)) add(1, far);
    else if (sill >= 0) add((feet + height) / sill, far);
    else add(1, (feet + height) / sill);
    if (!opaque(w) && lintel < 0) add(feet / lintel, far);
  }
  return all;
}

/**
 * Finds the corners near a body at which a threat's view ends.
 * @param {Wall[]} walls near the body @param {Wall[]} front those foremost to the threat @param {Eye} threat @param {Pose} pose
 */
function occlusionPoints(walls, front, threat, pose) {
  const mostTried = 80, radius = pose.who.radius, inFront = new Set(front), columns = new Set(front.flatMap(w => [w[0], w[2]]));
  /** @type {Map<string, {at: Point, sides: number, front: boolean}>} */
  const corners = new Map();
  for (const w of walls) {
    if (w[8] === GLASS || !opaque(w) && w[4] - Math.min(w[6], w[7]) < pose.who.height / 2) continue;
    for (const [x, y, otherX, otherY] of [w, [w[2], w[3], w[0], w[1]]]) {
      if (!columns.has(x) || distance([x, y], pose.at) > COVER_RANGE * radius) continue;
      const corner = corners.get(`${x} ${y}`) ?? {at: [x, y], sides: 0, front: false};
      const side = (x - threat.at[0]) * (otherY - y) - (y - threat.at[1]) * (otherX - x);
      corner.sides |= side > 0 ? 1 : side < 0 ? 2 : 0;
      corner.front ||= inFront.has(w);
      corners.set(`${x} ${y}`, corner);
    }
  }
  return [...corners.values()].filter(c => c.front && (c.sides === 1 || c.sides === 2)) // all its walls lie to one side of the line of sight
    .sort((a, b) => distance(a.at, pose.at) - distance(b.at, pose.at)).slice(0, mostTried)
    .filter(c => {
      const bearing = Math.atan2(c.at[1] - threat.at[1], c.at[0] - threat.at[0]);
      const past = along(along(c.at, bearing, 2 * radius), bearing + Math.PI / 2, radius / (c.sides === 1 ? -20 : 20));
      return sees(front, threat, past, pose.feet, pose.who.height);
    }).map(c => c.at);
}
