/** @typedef {{tick: number, poses: Pose[], shots: Shot[], flying: Shot[], moved: Map<number, ?Wall>}} Frame */

/** Film is a run as far as the page has it. Frames share whatever did not change between them. */
class Film {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    /** @type {Frame[]} */
    this.frames = [];
    /** @type {Map<string, string>} */
    this.colours = new Map();
    /** @type {Reason[]} */
    this.nodes = [];
    /** @type {Set<string>[]} by ID, the lists that a body's poses have ever filled */
    this.parts = [];
    /** @type {Set<string>} the kinds of item */
    this.items = new Set();
  }

  /** @param {Changes} changes */
  add(changes) {
    const last = this.frames.at(-1);
    const poses = changes.poses.map((change, id) =>
      last && Object.keys(change).length === 0 ? last.poses[id] : /** @type {Pose} */ ({...last?.poses[id], ...change}));
    changes.poses.forEach((change, id) => {
      const parts = this.parts[id] ??= new Set();
      for (const [name, value] of Object.entries(change)) if (Array.isArray(value) && value.length > 0) parts.add(name);
      if (change.who?.radius && isItem(poses[id])) this.items.add(change.who.kind);
    });
    for (const node of changes.nodes ?? []) this.nodes.push(node);
    let moved = last?.moved ?? new Map();
    if (changes.walls) {
      moved = new Map(moved);
      for (const [id, wall] of Object.entries(changes.walls)) moved.set(Number(id), wall);
    }
    for (const [name, colour] of Object.entries(changes.colours ?? {})) this.colours.set(name, colour);
    this.frames.push({tick: changes.tick, poses, shots: changes.shots ?? [], flying: changes.flying ?? [], moved});
  }

  /** Drops the oldest frames of a run that has no end. */
  trim() {
    const mostPoses = 200000, mostSeconds = 120;
    while (this.frames.length > 2 && (this.frames.length * this.last.poses.length > mostPoses ||
      this.last.tick - this.first.tick > mostSeconds * this.scene.rate)) this.frames.shift();
  }

  get first() { return this.frames[0]; }
  get last() { return this.frames[this.frames.length - 1]; }

  /** Finds the last frame that is not after a tick, or else the first. @param {number} tick */
  indexAt(tick) {
    let low = 0, high = this.frames.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.frames[middle].tick <= tick) low = middle; else high = middle - 1;
    }
    return low;
  }

  /** @param {number} tick */
  at(tick) { return this.frames[this.indexAt(tick)]; }

  /** Gives the frame at a tick, with its bodies that far on their way to the next. @param {number} tick @returns {Frame} */
  glide(tick) {
    const index = this.indexAt(tick), frame = this.frames[index], next = this.frames[index + 1];
    if (!next || tick <= frame.tick) return frame;
    const share = (tick - frame.tick) / (next.tick - frame.tick);
    return {...frame, poses: frame.poses.map((pose, id) => this.leaps(frame, next, id) ? pose : {...pose, at: between(pose.at, next.poses[id].at, share)})};
  }

  /** Tells whether a body was born or teleported between two frames. @param {Frame} from @param {Frame} to @param {number} id */
  leaps(from, to, id) {
    return !from.poses[id] || distance(from.poses[id].at, to.poses[id].at) > (3 + 20 * (to.tick - from.tick) / this.scene.rate) * this.scene.metre;
  }

  /** @param {number} tick */
  time(tick) { return `${(tick / this.scene.rate).toFixed(2)} s`; }

  /** Shortens a body's name, and keeps the part that tells it from the one most like it. @param {number} id @param {number} most */
  label(id, most) {
    const {poses} = this.last, {name} = poses[id].who, cut = shorten(name, most);
    let shared = 0;
    for (const {who: {name: other}} of cut === name ? [] : poses) {
      if (other !== name && shorten(other, most) === cut) shared = Math.max(shared, (name + '\0').split('').findIndex((letter, i) => letter !== other[i]));
    }
    const rest = name.slice(Math.max(shared - 3, 0));
    return shared ? `${name.slice(0, 3)}…${rest.length > most - 4 ? rest.slice(0, most - 5) + '…' : rest}` : cut;
  }

  /** Gives the frames of the seconds up to a tick. @param {number} tick @param {number} seconds */
  recent(tick, seconds) { return this.frames.slice(this.indexAt(tick - seconds * this.scene.rate), this.indexAt(tick) + 1); }

  /** @param {string} behavior */
  colour(behavior) { return this.colours.get(behavior) ?? ink('idle'); }

  /** Gives the colour of a kind of item, which is paler than an agent. @param {string} kind */
  tint(kind) { return faded(this.colour(kind), 0.5); }

  /** Picks the agent to show first: the one asked for, or the brain that the most different behaviors led. */
  lead() {
    const named = this.last.poses.findIndex(p => p.who.name === this.scene.lead);
    if (named >= 0) return named;
    const {poses} = this.last, minds = [...poses.keys()].filter(id => poses[id].behaviors || poses[id].facts).slice(0, 8);
    const counts = minds.map(id => new Set(this.frames.map(f => f.poses[id]?.leader).filter(Boolean)).size);
    return minds[counts.indexOf(Math.max(...counts))] ?? poses.findIndex(pose => !isItem(pose));
  }
}

/** Reads the run that is packed into the page: lines of JSON, in gzip, in base 64. @param {string} packed */
async function unpack(packed) {
  const text = atob(packed), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const lines = (await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text()).trimEnd().split('\n');
  const film = new Film(JSON.parse(lines.pop() ?? '').scene);
  for (const line of lines) film.add(JSON.parse(line).frame);
  return film;
}

/** @param {Pose} pose */
function isItem(pose) { return pose.who.neutral && !pose.behaviors; }

/** @param {Pose} a @param {Pose} b */
function hostile(a, b) { return a !== b && !a.who.neutral && !b.who.neutral && (a.who.team !== b.who.team || a.who.team === 0); }
