#include "lockstep/src/show/screening_page.hpp"

#include "lockstep/src/text/html.hpp"
#include "lockstep/src/text/terminal.hpp"

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

constexpr std::string_view style = R"(
body { max-width: 72rem }
nav { display: flex; gap: .5rem; align-items: center; margin: 1rem 0 .3rem }
nav input { flex: 1 } button { font: inherit; padding: .2rem .8rem }
#position { min-width: 9rem; text-align: right; font-variant-numeric: tabular-nums }
#stage { margin: 1rem 0 2rem } #stage figure { min-width: 22rem }
#stage figcaption { white-space: pre-line; margin-bottom: .4rem }
#summary { white-space: pre-line } .legend { color: #667085 }
.legend span { padding: 0 .4em; border-radius: 3px; color: #1d2430 }
.legend .mark { outline: 2px solid #111; outline-offset: -1px }
.panel .differs, .legend .difference { background: #c4121a; color: #fff }
#verdict { color: #c4121a; font-weight: 600 }
)";

// Each scene waits in a <template>, already escaped, so the script never turns text into markup.
constexpr std::string_view script = R"(<script>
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
</script>
)";

constexpr std::string_view layout = R"(<h1>{title}</h1>
<p id="summary">{summary}</p>
<nav>
<button id="back">&larr; Back</button><button id="next">Next &rarr;</button>
<button id="difference">First difference (d)</button>
<input id="slider" type="range" min="0" value="0" aria-label="Frame"><span id="position"></span>
</nav>
<div class="legend">&larr; &rarr; one frame, &uarr; &darr; ten, Home, End. &nbsp;
<span class="mark">outlined</span> just placed, chosen or cleared{legend}
<span id="verdict"></span></div>
<noscript>Stepping through the frames needs JavaScript.</noscript>
<div id="stage" aria-live="polite"></div>
<details><summary>Input</summary><pre>{input}</pre></details>
)";

std::string scene_template(const Screening& screening, std::size_t index) {
    const auto titled = [&](const Reel& reel) {
        const Scene& scene = Screening::scene(reel, index);
        return TitledPicture{(screening.compares() ? reel.engine + '\n' : "") + scene.caption,
                             scene.picture};
    };
    std::vector<TitledPicture> pictures{titled(screening.oracle)};
    if (screening.compares()) pictures.push_back(titled(*screening.other));
    return fmt::format("<template data-frame=\"{}\"{}>{}</template>\n", index,
                       screening.differs_at(index) ? " data-differs" : "", pictures_html(pictures));
}

}  // namespace

std::string screening_page(const Screening& screening, SceneRange range, std::string_view source) {
    const std::string title = fmt::format("{}: {}", screening.game, source);
    std::string body = fmt::format(
        layout, fmt::arg("title", escape_html(title)),
        fmt::arg("summary", escape_html(screening.summary())),
        fmt::arg("legend", screening.compares()
                               ? R"( &nbsp; <span class="difference">red</span> differs)"
                               : ""),
        fmt::arg("input", escape_html(head(screening.input, 20'000))));
    for (std::size_t index = range.first; index < range.end; ++index) {
        body += scene_template(screening, index);
    }
    return html_page(title, body.append(script), style);
}

}  // namespace lockstep::detail
