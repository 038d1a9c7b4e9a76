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
  }

  /** @param {Changes} changes */
  add(changes) {
    const last = this.frames.at(-1);
    const poses = changes.poses.map((change, id) =>
      last && Object.keys(change).length === 0 ? last.poses[id] : /** @type {Pose} */ ({...last?.poses[id], ...change}));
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

  /** Gives the frames of the seconds up to a tick. @param {number} tick @param {number} seconds */
  recent(tick, seconds) { return this.frames.slice(this.indexAt(tick - seconds * this.scene.rate), this.indexAt(tick) + 1); }

  /** @param {string} behavior */
  colour(behavior) { return this.colours.get(behavior) ?? ink('idle'); }

  /** Picks the agent to show first: the one asked for, or the one that the most different behaviors led. */
  lead() {
    const named = this.last.poses.findIndex(p => p.who.name === this.scene.lead);
    if (named >= 0) return named;
    const counts = this.last.poses.slice(0, 8).map((_, id) => new Set(this.frames.map(f => f.poses[id]?.leader).filter(Boolean)).size);
    return counts.indexOf(Math.max(...counts));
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

/** @param {Pose} a @param {Pose} b */
function hostile(a, b) { return a !== b && !a.who.neutral && !b.who.neutral && (a.who.team !== b.who.team || a.who.team === 0); }
