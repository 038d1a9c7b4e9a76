/** Connects the buttons, the pointer and the keys. @param {Viewer} viewer */
function bindControls(viewer) {
  byId('play').onclick = () => viewer.play(!viewer.playing);
  byId('back').onclick = () => viewer.step(-1);
  byId('forward').onclick = () => viewer.step(1);
  byId('help').onclick = showKeys;
  byId('speed').onchange = () => viewer.setSpeed(Number(inputById('speed').value));
  byId('agent').onchange = () => viewer.select(Number(inputById('agent').value));
  byId('scrub').oninput = () => viewer.seek(viewer.film?.frames[Number(inputById('scrub').value)].tick ?? 0);
  byId('layers').onchange = () => viewer.stale = true;
  new ResizeObserver(() => viewer.stale = true).observe(byId('map'));
  bindMap(viewer);
  bindTimeline(viewer);
  addEventListener('keydown', event => {
    if (leavesControl(event)) return byId('map').focus();
    if (event.ctrlKey || event.metaKey || event.altKey || usesKey(event)) return;
    if (viewer.live?.pilot.press(event) || command(viewer, event)) event.preventDefault();
    viewer.stale = true;
  });

  // A control that was used by pointer gives the keys back, or Space would press it again.
  let pointed = false;
  addEventListener('pointerdown', () => pointed = true);
  addEventListener('keydown', () => pointed = false);
  for (const [type, controls] of [['click', 'button, summary'], ['change', 'select, [type=range], [type=checkbox]']]) {
    addEventListener(type, () => pointed && document.activeElement?.matches(controls) && byId('map').focus());
  }
}

function showKeys() { /** @type {HTMLDialogElement} */ (byId('keys')).showModal(); }

/** Tells whether a key is done with a control that takes all the keys. @param {KeyboardEvent} event */
function leavesControl({target, key}) {
  return target instanceof Element && (key === 'Escape' && target.matches('select, [type=number]') || key === 'Enter' && target.matches('[type=number]'));
}

/** Tells whether the focused control needs a key for itself. @param {KeyboardEvent} event */
function usesKey({target, key}) {
  return target instanceof Element && (target.matches('select, [type=number], dialog, dialog *') ||
    target.matches('[type=range]') && /^(Arrow|Page|Home|End)/.test(key) || target.matches('button, summary, [type=checkbox]') && key === ' ');
}

/** Carries out a key, if it means something. @param {Viewer} viewer @param {KeyboardEvent} event */
function command(viewer, event) {
  const {camera} = viewer.stage, second = viewer.film?.scene.rate ?? 0, stride = 60;
  /** @type {Record<string, () => unknown>} */
  const commands = {
    ' ': () => event.repeat || viewer.play(!viewer.playing),
    arrowleft: () => event.shiftKey ? viewer.seek(viewer.tick - second) : viewer.step(-1),
    arrowright: () => event.shiftKey ? viewer.seek(viewer.tick + second) : viewer.step(1),
    home: () => viewer.seek(0),
    end: () => viewer.seek(Infinity),
    arrowup: () => viewer.selectNext(-1),
    arrowdown: () => viewer.selectNext(1),
    escape: () => viewer.steering ? viewer.play(false) : viewer.select(-1),
    '+': () => camera.magnify(1.25),
    '=': () => camera.magnify(1.25),
    '-': () => camera.magnify(0.8),
    0: () => [inputById('show-follow').checked, camera.fitted] = [false, viewer.film?.scene.box ?? null],
    f: () => byId('show-follow').click(),
    v: () => byId('show-fog').click(),
    r: () => event.repeat || viewer.live?.send({restart: true}),
    '?': showKeys,
    KeyW: () => camera.pan(0, -stride),
    KeyA: () => camera.pan(-stride, 0),
    KeyS: () => camera.pan(0, stride),
    KeyD: () => camera.pan(stride, 0),
  };
  const found = commands[event.code] ?? commands[event.key.toLowerCase()];
  found?.();
  return Boolean(found);
}

/** A click selects, a drag pans and the wheel zooms. @param {Viewer} viewer */
function bindMap(viewer) {
  const map = byId('map'), {camera} = viewer.stage;
  /** @type {?{last: Point, travel: number}} */
  let drag = null;
  map.onpointerdown = event => {
    map.setPointerCapture(event.pointerId);
    drag = viewer.steering ? null : {last: [event.offsetX, event.offsetY], travel: 0};
  };
  map.onpointermove = event => {
    if (!drag) return;
    const at = [event.offsetX, event.offsetY];
    drag.travel += distance(drag.last, at);
    if (drag.travel > 4) {
      camera.pan(drag.last[0] - at[0], drag.last[1] - at[1]);
      inputById('show-follow').checked = false;
    }
    drag.last = at;
    viewer.stale = true;
  };
  map.onpointerup = () => {
    if (drag && drag.travel <= 4 && viewer.film) viewer.select(viewer.stage.pick(viewer.film.at(viewer.tick), drag.last));
    drag = null;
  };
  map.onpointercancel = () => drag = null;
  map.addEventListener('wheel', event => {
    event.preventDefault();
    camera.magnify(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 500), [event.offsetX, event.offsetY]);
    viewer.stale = true;
  }, {passive: false});
}

/** A click or a drag seeks, and selects the row where it began. @param {Viewer} viewer */
function bindTimeline(viewer) {
  const canvas = byId('timeline'), {timeline} = viewer;
  canvas.onpointerdown = event => {
    viewer.select(timeline.agentAt(event.offsetY) ?? viewer.selected);
    if (event.offsetX < NAME_WIDTH) return;
    canvas.setPointerCapture(event.pointerId);
    viewer.seek(timeline.tickAt(event.offsetX));
  };
  canvas.onpointermove = event => {
    const tick = timeline.tickAt(event.offsetX), pose = viewer.film?.at(tick).poses[timeline.agentAt(event.offsetY) ?? -1];
    if (canvas.hasPointerCapture(event.pointerId)) viewer.seek(tick);
    canvas.title = pose ? `${pose.who.name}: ${pose.leader || 'nothing'}` : '';
  };
}
