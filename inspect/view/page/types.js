// The files of this folder are joined into one script in the order of their names, and then main runs. So at its top
// level a file may only declare things. These are the types of what Go sends; its own say what the fields mean.

/** @typedef {number[]} Point x and y, in level units unless said otherwise */
/** @typedef {number[]} Wall both ends, the opening's bottom and top, the left and right floors, and the material */
/** @typedef {number[]} Shot from, to, the shooter, the victim or -1, and 1 for a projectile */

/**
 * @typedef {{title: string, lead: string, seed: string, rate: number, metre: number, step: number, yDown: boolean,
 *   box: number[], walls: Wall[], solid: number[][], low: number[][], water: number[][], enclosed: boolean,
 *   fixtures: ?{name: string, at: Point, side: number}[], captions: ?{text: string, at: Point}[]}} Scene
 * @typedef {{name: string, kind: string, team: number, neutral: boolean, radius: number, height: number,
 *   maxHealth: number, sight: number, field: number}} Who
 * @typedef {{who: Who, at: Point, feet: number, facing: number, health: number, dead: boolean, crouching: boolean,
 *   score: number[], hidden: boolean, enemy: number, belief: ?Point, sees: boolean, cover: ?number[],
 *   way: ?number[], actions: ?string[], leader: string, behaviors: ?string[], levels: ?number[], vectors: ?number[],
 *   shutOut: ?string[], why: ?Account, facts: ?string[][], notes: ?string[], view: ?number[], rays: ?number[], lit: ?number[], litLow: ?number[],
 *   corners: ?number[], inView: ?number[]}} Pose
 * @typedef {{tick: number, poses: Partial<Pose>[], shots?: Shot[], flying?: Shot[], walls?: Record<string, ?Wall>,
 *   colours?: Record<string, string>, nodes?: Reason[]}} Changes
 * @typedef {{name: string, value: number|boolean|string, range?: number[], unit?: string, choices?: string[]}} Param
 * @typedef {{agents: string[], params: Param[]}} Tuning
 * @typedef {{paused: boolean, speed: number, player: string, problem: string, news: string, edition: number,
 *   tunings: ?Tuning[], tuned: boolean, game?: boolean}} Status
 * @typedef {{scene?: Scene, frame?: Changes, status?: Status, ousted?: boolean}} Message
 * @typedef {{name: string, answer: ?Point, scores: ?number[], passed: Record<string, Point[]>, failed: ?Point[]}} Picked
 * @typedef {[string, string, ...number[]]} Reason a line, a remark on it, and the numbers of those under it
 * @typedef {{tick: number, leader: string, sensed?: string, lines?: string[], answers: ?[string, string, number][], picks?: Picked[]}} Account
 */
