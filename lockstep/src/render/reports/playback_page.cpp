#include "lockstep/src/render/reports/playback.hpp"

#include "lockstep/src/render/drawing.hpp"
#include "lockstep/src/support/text.hpp"

#include <fmt/format.h>
#include <assets.hpp>

namespace lockstep::detail {
namespace {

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

std::string scene_template(const Playback& playback, std::size_t index) {
    const auto titled = [&](const Play& play) {
        const Scene scene = play.scene(index);
        return TitledPicture{(playback.differs_at ? play.engine + '\n' : "") + scene.caption,
                             scene.picture};
    };
    std::vector<TitledPicture> pictures{titled(playback.oracle)};
    if (playback.differs_at) pictures.push_back(titled(*playback.other));
    return fmt::format("<template data-frame=\"{}\"{}>{}</template>\n", index,
                       playback.differs_at && playback.differs_at(index) ? " data-differs" : "",
                       pictures_html(pictures));
}

}  // namespace

std::string playback_page(const Playback& playback, Range range, std::string_view title,
                          std::string_view input) {
    std::string body = fmt::format(
        layout, fmt::arg("title", escape_html(title)),
        fmt::arg("summary", escape_html(playback_summary(playback))),
        fmt::arg("legend", playback.differs_at
                               ? R"( &nbsp; <span class="difference">red</span> differs)"
                               : ""),
        fmt::arg("input", escape_html(abridged(input, 20'000))));
    for (std::size_t index = range.begin; index < range.end; ++index) {
        body += scene_template(playback, index);
    }
    return html_page(title, fmt::format("{}<script>\n{}</script>\n", body, assets::playback_js),
                     assets::playback_css);
}

}  // namespace lockstep::detail
