/** The direction on the screen of each key that walks, and of each that aims and shoots. @type {Record<string, Point>[]} */
const [WALK_KEYS, AIM_KEYS] = [
  {KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0]},
  {ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0]},
];

/** Pilot turns the keys and the mouse into the player's steering. */
class Pilot {
  /** @param {Viewer} viewer @param {Live} live */
  constructor(viewer, live) {
    this.viewer = viewer;
    this.live = live;
    /** @type {Set<string>} */
    this.held = new Set();
    /** @type {?Point} in pixels; null while the keys aim */
    this.pointer = null;
    this.trigger = false;
    this.triggerUntil = 0; // a tick, so that the briefest click fires
    this.sent = '';

    const map = byId('map');
    for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup'])) {
      map.addEventListener(type, event => {
        [this.pointer, this.trigger] = [[event.offsetX, event.offsetY], (event.buttons & 1) === 1];
        if (type === 'pointerdown' && viewer.steering) this.triggerUntil = viewer.tick + 4;
      });
    }
    map.oncontextmenu = event => viewer.steering && event.preventDefault();
    addEventListener('keyup', event => this.held.delete(event.code));
    addEventListener('blur', () => this.release());
    document.addEventListener('visibilitychange', () => document.hidden && viewer.steering && viewer.play(false));
  }

  release() {
    this.held.clear();
    this.trigger = false;
  }

  /** Takes a key if it is the player's. @param {KeyboardEvent} event */
  press({code}) {
    const {viewer} = this, steers = code in WALK_KEYS || code in AIM_KEYS || code === 'KeyC';
    if (code in WALK_KEYS && viewer.player >= 0 && !viewer.playing && viewer.film?.last.tick === 1) viewer.play(true);
    if (!steers || !viewer.steering) return false;
    if (code in AIM_KEYS) this.pointer = null;
    this.held.add(code);
    return true;
  }

  /** Sums the held keys of a set, as a direction in the level. @param {Record<string, Point>} keys */
  direction(keys) {
    const [x, y] = [...this.held].map(code => keys[code] ?? [0, 0]).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    return [x, y * this.viewer.stage.camera.flip];
  }

  /** Sends the steering if it has changed. @param {Film} film */
  steer(film) {
    const {viewer} = this, pose = film.last.poses[viewer.player];
    if (this.triggerUntil > viewer.tick + 4) this.triggerUntil = 0; // after a restart
    if (!viewer.steering) return void (this.sent = '');
    const aimed = this.direction(AIM_KEYS), target = this.pointer && viewer.stage.camera.point(this.pointer);
    const face = target ? along([0, 0], Math.atan2(target[1] - pose.at[1], target[0] - pose.at[0]), 1) : aimed;
    const actions = [];
    if (this.trigger || viewer.tick < this.triggerUntil || aimed.some(Boolean)) actions.push('shoot');
    if (this.held.has('KeyC')) actions.push('crouch');
    const steer = {vector: this.direction(WALK_KEYS), face: face.map(x => Number(x.toFixed(3))), actions};
    const text = JSON.stringify([steer, viewer.films]);
    if (text !== this.sent) this.live.send({steer});
    this.sent = text;
  }

  /** Shows the score, and a card before the fight and after it. @param {Film} film */
  announce(film) {
    const {viewer} = this, {poses} = film.at(viewer.tick), me = poses[viewer.player];
    if (!me) return void (byId('card').hidden = true);
    const foes = poses.filter(p => hostile(p, me)), left = foes.filter(p => !p.dead).length, [hits, shots] = me.score;
    const over = me.dead || foes.length > 0 && left === 0;
    byId('life').style.setProperty('--level', `${me.who.maxHealth ? 100 * me.health / me.who.maxHealth : 100}%`);
    setText(byId('foes'), `${left} of ${foes.length} left`);
    byId('card').hidden = !(film.last.tick === 1 && !viewer.playing || over && viewer.playing);
    byId('card').classList.toggle('over', over);
    setText(byId('verdict'), me.dead ? 'They got you' : over ? 'You won' : left > 1 ? `${left} enemies are out there` : 'Ready?');
    setText(byId('tally'), `${hits} of your ${shots} shots hit. Click the timeline to see what they were thinking.`);
    setText(byId('begin'), over ? 'Again' : 'Fight');
  }
}
