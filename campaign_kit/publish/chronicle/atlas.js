// Steps the large map through the turns. The page holds the last; each step back lists the pieces that differ.
(() => {
  const find = (id) => document.getElementById(id);
  const { keys, back } = JSON.parse(find("atlas-steps").textContent);
  const [atlas, slider, play, frame] = ["atlas", "atlas-turn", "atlas-play", "atlas-frame"].map(find);
  const tables = [...atlas.querySelectorAll("[data-title]")];
  const last = back.length;
  const layers = [...atlas.querySelectorAll("[data-layer]")].map((group) => {
    const name = group.dataset.layer;
    const art = new Map(keys[name].map((key, index) => [key, group.children[index].outerHTML]));
    const turns = [[...art.values()].join("")];
    for (const step of back) {
      for (const [key, piece] of Object.entries(step[name] ?? {})) art.set(key, piece);
      turns.unshift(step[name] ? [...art.values()].join("") : turns[0]);
    }
    return { group, turns };
  });
  let shown = last;
  let timer = null;

  function show(wanted) {
    const turn = Math.max(0, Math.min(last, wanted));
    for (const { group, turns } of layers) if (turns[turn] !== turns[shown]) group.innerHTML = turns[turn];
    shown = slider.value = turn;
    tables.forEach((table, index) => (table.hidden = index !== turn));
    find("atlas-title").textContent = tables[turn].dataset.title;
    slider.setAttribute("aria-valuetext", tables[turn].dataset.title);
    find("atlas-back").disabled = turn === 0;
    find("atlas-on").disabled = turn === last;
  }

  function playing(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => (show(shown + 1), shown === last && playing(false)), 1300) : null;
    play.textContent = on ? play.dataset.pause : play.dataset.play;
  }

  function go(turn) {
    playing(false);
    show(turn);
  }

  function zoom(factor) {
    const [map, { scrollLeft, scrollTop, clientWidth, clientHeight }] = [frame.firstElementChild, frame];
    const before = Number(map.dataset.zoom ?? 1);
    const after = (map.dataset.zoom = Math.max(1, Math.min(16, before * factor)));
    map.style.width = map.style.height = `${100 * after}%`;
    const centred = (start, length) => ((start + length / 2) * after) / before - length / 2;
    frame.scrollTo(centred(scrollLeft, clientWidth), centred(scrollTop, clientHeight));
  }

  slider.oninput = () => go(Number(slider.value));
  find("atlas-back").onclick = () => go(shown - 1);
  find("atlas-on").onclick = () => go(shown + 1);
  find("atlas-in").onclick = () => zoom(2);
  find("atlas-out").onclick = () => zoom(0.5);
  play.onclick = () => {
    if (!timer && shown === last) show(0);
    playing(!timer);
  };
  for (const link of document.querySelectorAll("[data-step]")) link.onclick = () => go(Number(link.dataset.step));
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  show(last);
})();
