// Each scene waits in a template element, already escaped, so the script never turns text into markup.
const scenes = [...document.querySelectorAll("template")];
const element = (id) => document.getElementById(id);
const slider = element("slider");
const firstDifference = scenes.findIndex((scene) => "differs" in scene.dataset);

function markDifferences(stage) {
  const [ours, theirs] = [...stage.querySelectorAll("figure")].map((figure) =>
    [...figure.querySelectorAll("td")]);
  if (!theirs || ours.length !== theirs.length) return;
  ours.forEach((cell, i) => {
    if (cell.textContent === theirs[i].textContent && cell.className === theirs[i].className) return;
    cell.classList.add("differs");
    theirs[i].classList.add("differs");
  });
}

function show(wanted) {
  const index = Math.max(0, Math.min(scenes.length - 1, wanted));
  const scene = scenes[index];
  slider.value = index;
  element("stage").replaceChildren(scene.content.cloneNode(true));
  markDifferences(element("stage"));
  element("position").textContent =
    `frame ${scene.dataset.frame} of ${scenes.at(-1).dataset.frame}`;
  element("verdict").textContent = "differs" in scene.dataset ? "The engines differ here." : "";
}

const step = (by) => show(slider.valueAsNumber + by);
const actions = {
  ArrowLeft: () => step(-1), ArrowRight: () => step(1),
  ArrowUp: () => step(-10), ArrowDown: () => step(10),
  Home: () => show(0), End: () => show(Infinity),
  d: () => firstDifference >= 0 && show(firstDifference),
};
document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[event.key]();
});
slider.max = scenes.length - 1;
slider.oninput = () => step(0);
element("back").onclick = actions.ArrowLeft;
element("next").onclick = actions.ArrowRight;
element("difference").onclick = actions.d;
element("difference").hidden = firstDifference < 0;
show(0);
