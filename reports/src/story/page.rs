//! The files of the page, which are compiled in.

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::{Story, Waiting};

/// The file that the browser opens, with a mark where its styles and scripts go.
const SHELL: &str = include_str!("../../web/src/shell.html");
const MARK: &str = "<!-- head -->";

macro_rules! files {
    ($($name:literal),+ $(,)?) => { &[$(($name, include_str!(concat!("../../web/src/", $name)))),+] };
}

/// By name.
type Files = &'static [(&'static str, &'static str)];

const STYLES: Files = files!["page.css", "board.css", "panel.css", "dialogs.css"];
const SHARED_SCRIPTS: Files = files![
    "board.js",
    "chart.js",
    "dom.js",
    "dome.js",
    "figures.js",
    "geometry.js",
    "icons.js",
    "instructions.js",
    "marks.js",
    "pace.js",
    "pegs.js",
    "players.js",
    "review.js",
    "scene.js",
    "sound.js",
    "status.js",
    "stepper.js",
    "storage.js",
];
const PLAY_SCRIPTS: Files = files![
    "play.js",
    "api.js",
    "choice.js",
    "editor.js",
    "match.js",
    "options.js",
    "settings.js",
    "setup.js",
    "sketch.js",
    "spots.js",
    "winner.js"
];
const REPLAY_SCRIPTS: Files = files!["replay.js"];

/// What a `data:` address cannot hold as it is.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'<');

/// A file of the page on which games are played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Asset {
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its text.
    pub text: String,
}

impl Asset {
    /// The file with this name. The page itself has the empty name.
    pub fn named(name: &str) -> Option<Self> {
        if name.is_empty() {
            let link =
                |(name, _): &(&str, _)| format!("<link rel=\"stylesheet\" href=\"{name}\">\n");
            let head = STYLES.iter().map(link).collect::<String>()
                + "<script type=\"module\" src=\"play.js\"></script>";
            let text = SHELL.replace(MARK, &head);
            return Some(Self { media_type: "text/html; charset=utf-8", text });
        }
        let script = "text/javascript; charset=utf-8";
        [(STYLES, "text/css; charset=utf-8"), (SHARED_SCRIPTS, script), (PLAY_SCRIPTS, script)]
            .into_iter()
            .find_map(|(files, media_type)| {
                let (_, text) = files.iter().find(|file| file.0 == name)?;
                Some(Self { media_type, text: (*text).to_owned() })
            })
    }
}

impl Story {
    /// One HTML file that steps through the game and reviews it, and needs nothing else.
    pub fn to_html(&self) -> String {
        page_of([self])
    }
}

/// One such file for several games. The number of one, from 1, may follow a `#` in its address.
pub(crate) fn page_of<'a>(stories: impl IntoIterator<Item = &'a Story>) -> String {
    // A module in a `data:` address has no folder, so the modules find each other by a map.
    let module = |&(name, text): &(&str, &str)| {
        let text = text.replace("from \"./", "from \"page/");
        let address = format!("data:text/javascript,{}", utf8_percent_encode(&text, ESCAPED));
        (format!("page/{name}"), Value::from(address))
    };
    let imports: Map<_, _> = SHARED_SCRIPTS.iter().chain(REPLAY_SCRIPTS).map(module).collect();
    let views = stories.into_iter().map(|story| inside_script(&story.view(0, Waiting::Over)));
    let head = format!(
        "<style>\n{}</style>\n\
         <script type=\"application/json\" id=\"stories\">[{}]</script>\n\
         <script type=\"importmap\">{}</script>\n\
         <script type=\"module\">import \"page/replay.js\";</script>",
        STYLES.iter().map(|file| file.1).collect::<String>(),
        views.format(","),
        inside_script(&json!({ "imports": imports })),
    );
    crate::digest::sealed(SHELL.replace(MARK, &head))
}

/// JSON in which no text of a user's can end the `<script>` around it.
fn inside_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
