/** Goes where an address such as #agent=hunter&t=3.65 points, and tells whether that is to a time. @param {Viewer} viewer @param {Film} film */
function followAddress(viewer, film) {
  const wanted = new URLSearchParams(location.hash.slice(1)), name = wanted.get('agent'), time = wanted.get('t');
  const id = film.last.poses.findIndex(pose => pose.who.name === name), seconds = Number(time?.replace(/s$/, '') || NaN);
  if (id >= 0) viewer.select(id);
  else if (name !== null) mention(`There is no agent named ${name}.`);
  if (Number.isFinite(seconds)) viewer.seek(Math.round(seconds * film.scene.rate));
  else if (time !== null) mention(`t=${time} is no time; write seconds, such as t=3.65.`);
  return Number.isFinite(seconds);
}
