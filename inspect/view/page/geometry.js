const GLASS = 1, CURTAIN = 2, FENCE = 3; // materials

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

/** @param {Wall} w */
function opaque(w) { return w[8] !== GLASS && w[5] <= w[4]; }

/** @param {Wall} w @param {number} height @param {number} step */
function stopsWalking(w, height, step) {
  return w[8] !== CURTAIN && (w[8] === FENCE || w[5] - w[4] < height || w[4] - Math.min(w[6], w[7]) > step);
}
