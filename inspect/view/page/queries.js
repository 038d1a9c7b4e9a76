const QUERY_PAUSE = 250; // milliseconds between requests, each of which costs the server a few

/** Queries is the layer that shows the candidates of the selected agent's picks. */
class Queries {
  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    /** @type {{agent: number, picks: Picked[]}} the latest while the run plays */
    this.latest = {agent: -1, picks: []};
    this.busy = false;
  }

  get wanted() { return this.viewer.shows('queries') && !this.viewer.foggy; }

  /** In a pause they come with the answer to why. */
  get picks() {
    const {viewer, latest} = this;
    if (!this.wanted) return [];
    return viewer.playing ? latest.agent === viewer.selected ? latest.picks : [] : viewer.inquiry.account?.picks ?? [];
  }

  /** @param {Film} film */
  async update(film) {
    const {viewer} = this, agent = viewer.selected, pose = film.last.poses[agent];
    if (!this.wanted || !viewer.playing || !pose) return void (this.latest = {agent: -1, picks: []});
    if (this.busy) return;
    this.busy = true;
    const picks = await fetch(`picks?${new URLSearchParams({agent: pose.who.name})}`).then(answer => answer.json()).catch(() => []);
    this.latest = {agent, picks};
    setTimeout(() => this.busy = false, QUERY_PAUSE);
  }

  /** @param {Stage} stage */
  draw({pen, camera}) {
    const {picks} = this;
    for (const {failed, passed, answer} of picks) {
      for (const at of failed ?? []) pen.circle(camera.pixel(at), 2.5).fill(ink('failed'));
      for (const [colour, points] of Object.entries(passed)) for (const at of points) pen.circle(camera.pixel(at), 4.5).fill(colour);
      if (answer) pen.circle(camera.pixel(answer), 9).stroke(ink('paper'), 5).stroke(ink('answer'), 2.5);
    }
    const lines = picks.map(({name, scores}) => `${name}: ${scores?.map(score => Number(score.toPrecision(3))).join(' to ') ?? 'none pass'}`);
    byId('candidates').hidden = picks.length === 0;
    setText(byId('scores'), `scores of ${lines.join('; ')}`);
  }
}
