/** Connects the buttons, the pointer and the keys. @param {Viewer} viewer */
function bindControls(viewer) {
  byId('play').onclick = () => viewer.play(!viewer.playing);
  byId('back').onclick = () => viewer.step(-1);
  byId('forward').onclick = () => viewer.step(1);
  byId('help').onclick = () => showKeys(viewer);
  for (const button of byId('zoom').querySelectorAll('button')) button.onclick = () => commands(viewer, false)[button.value]();
  byId('speed').onchange = () => viewer.setSpeed(Number(inputById('speed').value));
  byId('agent').onchange = () => viewer.select(Number(inputById('agent').value));
  byId('scrub').oninput = () => viewer.seek(inputById('scrub').valueAsNumber);
  byId('layers').onchange = byId('zoom').onclick = () => viewer.stale = true;
  for (const id of ['map', 'lanes']) new ResizeObserver(() => viewer.stale = true).observe(byId(id));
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

/** Lists the keys, and holds the run meanwhile. @param {Viewer} viewer */
function showKeys(viewer) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('keys')), {playing} = viewer;
  if (playing) viewer.play(false);
  dialog.onclose = () => playing && viewer.play(true);
  dialog.showModal();
}

/** Tells whether a key is done with a control that takes all the keys. @param {KeyboardEvent} event */
function leavesControl({target, key}) {
  return target instanceof Element && (key === 'Escape' && target.matches('select, .number') || key === 'Enter' && target.matches('.number'));
}

/** Tells whether the focused control needs a key for itself. @param {KeyboardEvent} event */
function usesKey({target, key}) {
  return target instanceof Element && (target.matches('#sliders select, .number, dialog, dialog *') ||
    target.matches('select') && /^(ArrowUp|ArrowDown|Enter)/.test(key) ||
    target.matches('#sliders [type=range]') && /^(Arrow|Page|Home|End)/.test(key) || target.matches('button, summary, [type=checkbox]') && key === ' ');
}

/** Carries out a key, if it means something. @param {Viewer} viewer @param {KeyboardEvent} event */
function command(viewer, event) {
  const all = commands(viewer, event.shiftKey), found = all[event.code] ?? all[event.key.toLowerCase()];
  if (!event.repeat || ![' ', 'r'].includes(event.key)) found?.();
  return Boolean(found);
}

/** @param {Viewer} viewer @param {boolean} shifted @returns {Record<string, () => unknown>} by key */
function commands(viewer, shifted) {
  const {camera} = viewer.stage, panel = byId('panel'), stride = 60;
  return {
    ' ': () => viewer.play(!viewer.playing),
    arrowleft: () => shifted ? viewer.leap(-1) : viewer.step(-1),
    arrowright: () => shifted ? viewer.leap(1) : viewer.step(1),
    pageup: () => panel.scrollBy(0, -0.4 * panel.clientHeight),
    pagedown: () => panel.scrollBy(0, 0.4 * panel.clientHeight),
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
    r: () => viewer.live?.send({restart: true}),
    '?': () => showKeys(viewer),
    KeyW: () => camera.pan(0, -stride),
    KeyA: () => camera.pan(-stride, 0),
    KeyS: () => camera.pan(0, stride),
    KeyD: () => camera.pan(stride, 0),
  };
}
