/** Pen draws on a canvas, in CSS pixels. */
class Pen {
  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    this.canvas = /** @type {HTMLCanvasElement} */ (canvas);
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    this.width = 0;
    this.height = 0;
  }

  /** Clears the canvas, and fits it to a size. */
  begin(width = this.canvas.clientWidth, height = this.canvas.clientHeight) {
    const across = Math.max(1, Math.round(width * devicePixelRatio)), down = Math.max(1, Math.round(height * devicePixelRatio));
    if (this.canvas.width !== across || this.canvas.height !== down) [this.canvas.width, this.canvas.height] = [across, down];
    [this.width, this.height] = [width, height];
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, width, height);
    this.context.lineCap = this.context.lineJoin = 'round';
  }

  /** Starts a path of some lines. @param {Point[][]} lines */
  lines(lines) {
    this.context.beginPath();
    for (const line of lines) line.forEach(([x, y], i) => i ? this.context.lineTo(x, y) : this.context.moveTo(x, y));
    return this;
  }

  /** @param {Point[]} points */
  line(...points) { return this.lines([points]); }

  /** @param {Point[]} corners */
  polygon(...corners) { return this.line(...corners, corners[0]); }

  /** @param {Point} centre @param {number} radius */
  circle([x, y], radius) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  box(x, y, width, height, rounding = 0) {
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, rounding);
    return this;
  }

  /** @param {string} colour */
  fill(colour) {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }

  /** @param {string} colour @param {number} width @param {number[]} dashes */
  stroke(colour, width, dashes = []) {
    Object.assign(this.context, {strokeStyle: colour, lineWidth: width});
    this.context.setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  /** Sets the font, and measures a text in it. @param {string} text */
  measure(text, weight = 400) {
    this.context.font = `${weight} 12px system-ui, sans-serif`;
    return this.context.measureText(text).width;
  }

  /** @param {string} text @param {Point} at the middle of its height @param {string} colour @param {CanvasTextAlign} textAlign */
  text(text, [x, y], colour, textAlign = 'left', weight = 400) {
    this.measure('', weight);
    Object.assign(this.context, {fillStyle: colour, textAlign, textBaseline: 'middle'});
    this.context.fillText(text, x, y);
  }

  /** @param {Point} from @param {Point} to @param {string} colour @param {number} width */
  arrow(from, to, colour, width) {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]), head = 5 + 2 * width;
    const shaft = [from, along(to, angle, -head / 2)], tip = [to, along(to, angle + 0.45, -head), along(to, angle - 0.45, -head), to];
    this.lines([shaft]).stroke(ink('paper', 0.8), width + 2).stroke(colour, width);
    this.lines([tip]).fill(colour);
  }

  /** Marks where an enemy was last sensed. @param {Point} at @param {number} radius @param {number} opacity */
  doubt(at, radius, opacity) {
    this.circle(at, radius).fill(ink('paper', 0.7 * opacity)).stroke(ink('enemy-fire', opacity), 1.5, [3, 4]);
    this.text('?', at, ink('enemy-fire', opacity), 'center', 700);
  }

  /** @param {Point} at @param {number} size */
  cross([x, y], size) { return this.lines([[[x - size, y - size], [x + size, y + size]], [[x - size, y + size], [x + size, y - size]]]); }
}
