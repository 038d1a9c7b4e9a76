/** Live is the link to skulk watch, or to a game. The server owns the run: the page shows its frames and sends it orders. */
class Live {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.pilot = new Pilot(viewer, this);
    this.queries = new Queries(viewer);
    /** @type {?Film} the one that frames are added to */
    this.film = null;
    /** @type {Status} */
    this.status = {paused: true, speed: 1, player: '', problem: '', news: '', edition: -1, tunings: null, tuned: false};
    /** @type {object[]} orders yet to be sent */
    this.queue = [];
    this.sending = false;
    this.lost = false; // the link is down

    document.body.classList.add('live');
    byId('restart').onclick = () => this.send({restart: true});
    byId('reset').onclick = () => this.send({reset: true});
    byId('begin').onclick = () => this.film?.last.tick === 1 ? viewer.play(true) : this.send({restart: true, paused: false});
    this.events = new EventSource('events');
    this.events.onmessage = event => this.receive(JSON.parse(event.data));
    this.events.onerror = () => this.lose(`${this.status.game ? 'The game' : 'skulk watch'} has stopped. Start it again, and open the new address that it prints.`);
  }

  /** Leaves only the film to look at, until the link is back. @param {string} cause or nothing when it is back */
  lose(cause) {
    this.lost = Boolean(cause);
    for (const id of ['play', 'speed', 'restart', 'begin', 'tuning']) inputById(id).disabled = this.lost;
    byId('save').hidden = this.lost;
    this.complain(cause || this.status.problem);
    this.viewer.playing = !this.lost && !this.status.paused;
    this.viewer.stale = true;
  }

  /** A scene is followed by the frames so far and then by a status, on which the film is shown. @param {Message} message */
  receive({scene, frame, status, ousted}) {
    const {viewer} = this;
    if (ousted) {
      this.events.close();
      return this.lose('Newer tabs have taken the place of this one, since a browser can feed only five. Reload it to go on here.');
    }
    if (scene) this.film = new Film(scene);
    if (frame && this.film) {
      const atEdge = viewer.film === this.film && (viewer.playing || viewer.tick >= this.film.last.tick);
      this.film.add(frame);
      this.film.trim();
      if (atEdge) viewer.tick = frame.tick;
    }
    const opened = viewer.film !== this.film;
    if (status && this.film?.last && opened) {
      viewer.open(this.film);
      viewer.tick = this.film.last.tick;
    }
    if (status) this.adopt(status, opened);
    viewer.stale = true;
  }

  /** @param {Status} status @param {boolean} opened whether the film is new to the viewer */
  adopt(status, opened) {
    const {viewer} = this;
    if (status.edition !== this.status.edition && status.news && this.status.edition >= 0) mention(status.news);
    this.status = status;
    this.lose('');
    viewer.player = this.film?.last.poses.findIndex(p => p.who.name === status.player) ?? -1;
    if (viewer.player >= 0 && this.film && (opened || this.film.last.tick === 1)) viewer.stage.camera.approach(this.film.last.poses[viewer.player]);
    inputById('speed').value = String(status.speed);
    byId('restart').hidden = byId('speed').hidden = Boolean(status.game); // a game keeps its own time
    document.body.classList.toggle('playable', viewer.player >= 0);
  }

  /** @param {string} problem or nothing */
  complain(problem) {
    byId('problem').hidden = !problem;
    setText(byId('problem'), problem);
  }

  /** Sends an order. One request is under way at a time, so that orders keep their order. @param {object} order */
  async send(order) {
    if (this.lost) return;
    this.queue.push(order);
    if (this.sending) return;
    this.sending = true;
    while (this.queue.length > 0) {
      const body = JSON.stringify(this.queue.splice(0, 100));
      const answer = await fetch('orders', {method: 'POST', headers: {'Content-Type': 'application/json'}, body}).catch(() => null);
      if (answer && !answer.ok) mention(await answer.text());
    }
    this.sending = false;
    this.viewer.stale = true;
  }

  /** @param {Film} film */
  animate(film) {
    this.pilot.steer(film);
    if (!this.viewer.stale) return;
    this.queries.update(film);
    this.pilot.announce(film);
    drawSliders(this, film);
  }
}
