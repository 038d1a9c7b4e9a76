/** Live is the link to skulk watch, or to a game. The server owns the run: the page shows its frames and sends it orders. */
class Live {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.pilot = new Pilot(viewer, this);
    this.inquiry = new Inquiry(viewer);
    this.queries = new Queries(viewer, this.inquiry);
    /** @type {?Film} the one that frames are added to */
    this.film = null;
    /** @type {Status} */
    this.status = {paused: true, speed: 1, player: '', problem: '', news: '', edition: -1, tunings: null, tuned: false};
    /** @type {object[]} orders yet to be sent */
    this.queue = [];
    this.sending = false;

    document.body.classList.add('live');
    byId('restart').onclick = () => this.send({restart: true});
    byId('reset').onclick = () => this.send({reset: true});
    byId('begin').onclick = () => this.film?.last.tick === 1 ? viewer.play(true) : this.send({restart: true, paused: false});
    const events = new EventSource('events');
    events.onmessage = event => this.receive(JSON.parse(event.data));
    events.onerror = () => this.complain(this.status.game ? 'The game has stopped. Start it again, and open the address that it prints.' : 'The server has stopped. Start skulk watch again.');
  }

  /** A scene is followed by the frames so far and then by a status, on which the film is shown. @param {Message} message */
  receive({scene, frame, status}) {
    const {viewer} = this;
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
    if (status.edition !== this.status.edition && status.news && this.status.edition >= 0) this.mention(status.news);
    this.status = status;
    this.complain(status.problem);
    viewer.playing = !status.paused;
    viewer.player = this.film?.last.poses.findIndex(p => p.who.name === status.player) ?? -1;
    if (viewer.player >= 0 && this.film && (opened || this.film.last.tick === 1)) viewer.stage.camera.approach(this.film.last.poses[viewer.player]);
    inputById('speed').value = String(status.speed);
    byId('restart').hidden = byId('speed').hidden = Boolean(status.game); // a game keeps its own time
    document.body.classList.toggle('playable', viewer.player >= 0);
  }

  /** @param {string} news which fades */
  mention(news) {
    setText(byId('news'), news);
    byId('news').animate([{opacity: 1}, {opacity: 1, offset: 0.85}, {opacity: 0}], Math.max(3000, 90 * news.length));
  }

  /** @param {string} problem or nothing */
  complain(problem) {
    byId('problem').hidden = !problem;
    setText(byId('problem'), problem);
  }

  /** Sends an order. One request is under way at a time, so that orders keep their order. @param {object} order */
  async send(order) {
    this.queue.push(order);
    if (this.sending) return;
    this.sending = true;
    while (this.queue.length > 0) {
      const body = JSON.stringify(this.queue.splice(0, 100));
      const answer = await fetch('orders', {method: 'POST', headers: {'Content-Type': 'application/json'}, body}).catch(() => null);
      if (answer && !answer.ok) this.mention(await answer.text());
    }
    this.sending = false;
  }

  /** @param {Film} film */
  animate(film) {
    this.pilot.steer(film);
    if (!this.viewer.stale) return;
    this.inquiry.update(film, this.status.edition);
    this.queries.update(film);
    this.pilot.announce(film);
    drawSliders(this, film);
  }
}
