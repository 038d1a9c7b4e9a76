/** Viewer is the state of the page: which run, at what time, and who is selected. */
class Viewer {
  constructor() {
    /** @type {?Film} */
    this.film = null;
    /** @type {?Live} */
    this.live = null;
    this.films = 0; // counts those that it has had
    this.tick = 0; // with a fraction, while it plays
    this.playing = false;
    this.speed = 1;
    this.selected = -1;
    this.player = -1;
    this.stale = true; // it needs drawing
    this.stage = new Stage(byId('map'));
    this.timeline = new Timeline(byId('timeline'));
    this.inquiry = new Inquiry(this);
  }

  /** Whether the keys and the mouse belong to the player. */
  get steering() { return this.playing && this.film?.last.poses[this.player]?.dead === false; }

  /** @param {string} layer */
  shows(layer) { return inputById('show-' + layer).checked; }

  /** Whether it shows only what the player could see. A pause lifts the fog, except before the fight. */
  get foggy() { return this.shows('fog') && (this.steering || this.player >= 0 && this.film?.last.tick === 1); }

  /** Tells whether an agent's mind is to be kept from the player. @param {number} id */
  secret(id) { return this.foggy && id !== this.player; }

  /** Takes a film that has a frame. @param {Film} film */
  open(film) {
    const name = this.film?.last.poses[this.selected]?.who.name, again = film.last.poses.findIndex(p => p.who.name === name);
    if (String(this.film?.scene.box) !== String(film.scene.box)) this.stage.camera.frame(film);
    this.film = film;
    this.films++;
    this.tick = film.first.tick;
    this.selected = again >= 0 ? again : film.lead();
    this.stale = true;
    setText(byId('title'), document.title = film.scene.title);
  }

  /** Selects a body, and brings it into view. @param {number} id */
  select(id) {
    const pose = this.film?.at(this.tick).poses[id];
    if (pose && !this.foggy) this.stage.camera.reveal(pose.at);
    this.selected = id;
    this.stale = true;
  }

  /** @param {1|-1} way */
  selectNext(way) {
    const poses = this.film?.at(this.tick).poses ?? [], ids = [...poses.keys()].filter(id => !poses[id].who.neutral);
    this.select((way > 0 ? ids.find(id => id > this.selected) ?? ids[0] : ids.findLast(id => id < this.selected) ?? ids.at(-1)) ?? -1);
  }

  /** @param {boolean} on */
  play(on) {
    if (this.live?.lost) return;
    if (this.live) this.live.send({paused: !on});
    else if (on && this.film && this.tick >= this.film.last.tick) this.tick = this.film.first.tick;
    this.playing = on;
    this.stale = true;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.live?.send({speed});
  }

  /** Pauses at a tick. @param {number} tick */
  seek(tick) {
    if (this.playing) this.play(false);
    if (this.film) this.tick = this.film.at(tick).tick;
    this.stale = true;
  }

  /** Goes some frames on or back. @param {number} frames */
  step(frames) {
    if (!this.film) return;
    const index = this.film.indexAt(this.tick) + frames, last = this.film.frames.length - 1;
    this.seek(this.film.frames[clamp(index, 0, last)].tick);
    if (index > last) this.live?.send({step: true});
  }

  /** Goes some seconds on or back, and at least a frame. @param {number} seconds */
  leap(seconds) {
    const {film, tick} = this;
    if (film) this.step(film.indexAt(tick + seconds * film.scene.rate) - film.indexAt(tick) || Math.sign(seconds));
  }

  /** @param {number} seconds since it was last called */
  animate(seconds) {
    const {film} = this;
    if (!film) return;
    if (this.playing && !this.live) {
      this.tick = Math.min(this.tick + Math.min(seconds, 0.25) * this.speed * film.scene.rate, film.last.tick);
      this.playing = this.tick < film.last.tick;
      this.stale = true;
    }
    this.live?.animate(film);
    if (this.stale) this.draw(film);
    this.stale = false;
  }

  /** @param {Film} film */
  draw(film) {
    const frame = film.at(this.tick), time = film.time(frame.tick), scrub = inputById('scrub');
    const agents = frame.poses.filter(p => !p.who.neutral).length;
    setText(byId('about'), `${film.scene.seed === '0' ? '' : `seed ${film.scene.seed} · `}${agents} ${agents === 1 ? 'agent' : 'agents'}`);
    setText(byId('time'), time);
    setText(byId('tick'), `tick ${frame.tick}`);
    setText(byId('play'), this.playing ? 'Pause' : 'Play');
    Object.assign(scrub, {min: film.first.tick, max: film.last.tick, value: frame.tick, ariaValueText: time});
    document.body.classList.toggle('steering', this.steering);
    this.inquiry.update(film);
    this.timeline.draw(this, film);
    this.stage.draw(this, film);
    drawPanel(this, film);
    drawLegend(this, film);
  }
}

async function main() {
  const viewer = new Viewer(), packed = byId('run').textContent;
  bindControls(viewer);
  if (packed) {
    const film = await unpack(packed);
    viewer.open(film);
    addEventListener('hashchange', () => followAddress(viewer, film));
    viewer.play(!followAddress(viewer, film) && !matchMedia('(prefers-reduced-motion: reduce)').matches);
  } else {
    viewer.live = new Live(viewer);
  }
  let before = performance.now();
  requestAnimationFrame(function animate(now) {
    viewer.animate(Math.max(0, now - before) / 1000);
    before = now;
    requestAnimationFrame(animate);
  });
}
