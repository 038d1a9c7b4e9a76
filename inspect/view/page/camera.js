/** Camera maps the level to the pixels of the map. */
class Camera {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.centre = [0, 0];
    this.zoom = 1; // pixels to a unit
    this.flip = -1; // 1 if y grows downward
    this.metre = 1;
    this.size = [1, 1];
    /** @type {?number[]} the box that is kept in view, until the user pans or zooms */
    this.fitted = null;
  }

  /** Shows the whole level or, if that is large, the part where things happen. @param {Film} film */
  frame(film) {
    const {box, metre, yDown} = film.scene, action = [Infinity, Infinity, -Infinity, -Infinity], border = 12 * metre;
    [this.flip, this.metre] = [yDown ? 1 : -1, metre];
    for (const frame of film.frames) {
      for (const {at: [x, y]} of frame.poses) {
        action.splice(0, 4, Math.min(action[0], x), Math.min(action[1], y), Math.max(action[2], x), Math.max(action[3], y));
      }
    }
    const around = action.map((edge, i) => i < 2 ? edge - border : edge + border);
    const large = Math.max(box[2] - box[0], box[3] - box[1]) > 1.6 * Math.max(around[2] - around[0], around[3] - around[1], 32 * metre);
    this.fitted = Number.isFinite(action[0]) && (large || !film.scene.enclosed) ? around : box;
  }

  /** Takes the size of the canvas. */
  measure() {
    this.size = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (!this.fitted) return;
    const [left, low, right, high] = this.fitted, margin = 36;
    this.centre = [(left + right) / 2, (low + high) / 2];
    this.zoom = Math.min(Math.max(this.size[0] - margin, 1) / Math.max(right - left, this.metre), Math.max(this.size[1] - margin, 1) / Math.max(high - low, this.metre));
  }

  /** Goes close to a player that would be too small to play. @param {Pose} pose */
  approach(pose) {
    this.measure();
    if (this.fitted && pose.who.radius * this.zoom < 4) [this.fitted, this.centre, this.zoom] = [null, pose.at, 9 / pose.who.radius];
  }

  /** Pans to a point, unless it is in view. @param {Point} at */
  reveal(at) {
    this.measure();
    const [left, low, right, high] = this.fitted ?? [];
    if (at[0] >= left && at[0] <= right && at[1] >= low && at[1] <= high) return; // even if the map has no size yet
    if (this.pixel(at).some((x, i) => x < 12 || x > this.size[i] - 12)) [this.centre, this.fitted] = [at, null];
  }

  /** @param {Point} at */
  pixel(at) { return [this.size[0] / 2 + (at[0] - this.centre[0]) * this.zoom, this.size[1] / 2 + (at[1] - this.centre[1]) * this.zoom * this.flip]; }

  /** @param {Point} pixel */
  point([x, y]) { return [this.centre[0] + (x - this.size[0] / 2) / this.zoom, this.centre[1] + (y - this.size[1] / 2) / this.zoom * this.flip]; }

  /** Tells how far the farthest corner of the map is from a point. @param {Point} at */
  reach(at) { return distance(at, this.centre) + Math.hypot(...this.size) / 2 / this.zoom; }

  /** Makes a context take level units. @param {CanvasRenderingContext2D} context */
  enter(context) {
    const [x, y] = this.pixel([0, 0]);
    context.transform(this.zoom, 0, 0, this.zoom * this.flip, x, y);
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    this.centre = this.point([this.size[0] / 2 + dx, this.size[1] / 2 + dy]);
    this.fitted = null;
  }

  /** @param {number} factor @param {Point} pixel which stays in place */
  magnify(factor, pixel = [this.size[0] / 2, this.size[1] / 2]) {
    const anchor = this.point(pixel);
    this.zoom = clamp(this.zoom * factor, 0.02 / this.metre, 2000 / this.metre);
    const [x, y] = this.pixel(anchor);
    this.pan(x - pixel[0], y - pixel[1]);
  }
}
