//! The files of the page, which are compiled in.

use include_dir::{Dir, include_dir};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};
use trouble_lab::game::Story;

use crate::Reply;
use crate::view::{review, view};

pub(crate) const HTML: &str = "text/html; charset=utf-8";
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/page/src");
const STYLES: [&str; 5] = ["page.css", "board.css", "panel.css", "dialogs.css", "lab.css"];
/// How every import of one script by another begins.
const IMPORT: &str = "from \"./";
/// What a `data:` address cannot hold as it is.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'<');

/// A file of the page. The page itself has the empty name, and `whole.html` has all of them in it.
pub(crate) fn file(name: &str) -> Option<Reply> {
    if name.is_empty() {
        let links = STYLES.map(|name| format!("<link rel=\"stylesheet\" href=\"{name}\">\n"));
        let script = "<script type=\"module\" src=\"play.js\"></script>";
        return Some(Reply::new(HTML, with_head(&(links.concat() + script))));
    }
    if name == "whole.html" {
        return Some(Reply::new(HTML, in_one_file("play.js", &Value::Null)));
    }
    let media_type = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    Some(Reply::new(media_type, FILES.get_file(name)?.contents_utf8()?))
}

/// One HTML file that steps through some games and reviews them, and needs nothing else. The
/// number of a game, from 1, may follow a `#` in its address.
pub fn page_of(stories: &[Story]) -> String {
    let reviewed = |story: &Story| {
        let mut view = view(story, 0);
        view["review"] = story.opening.map(|_| review(story)).into();
        view
    };
    in_one_file("replay.js", &stories.iter().map(reviewed).collect())
}

/// The page with its styles, a `script` and all that it imports, and the `stories` for that.
fn in_one_file(script: &str, stories: &Value) -> String {
    let mut imports = Map::new();
    add_script(script, &mut imports);
    with_head(&format!(
        "<style>\n{}</style>\n\
         <script type=\"application/json\" id=\"stories\">{}</script>\n\
         <script type=\"importmap\">{}</script>\n\
         <script type=\"module\">import \"page/{script}\";</script>",
        STYLES.map(source).concat(),
        inside_script(stories),
        inside_script(&json!({ "imports": imports })),
    ))
}

/// Adds a script, and all that it imports, to an import map. A script in a `data:` address has no
/// folder, so it finds the others only through such a map.
fn add_script(name: &str, imports: &mut Map<String, Value>) {
    let text = source(name).replace(IMPORT, "from \"page/");
    let address = format!("data:text/javascript,{}", utf8_percent_encode(&text, ESCAPED));
    if imports.insert(format!("page/{name}"), address.into()).is_none() {
        let imported = source(name).split(IMPORT).skip(1).filter_map(|it| it.split('"').next());
        imported.for_each(|name| add_script(name, imports));
    }
}

fn with_head(head: &str) -> String {
    source("shell.html").replace("<!-- head -->", head)
}

fn source(name: &str) -> &'static str {
    FILES.get_file(name).and_then(|file| file.contents_utf8()).expect("the page has this file")
}

/// JSON in which no text of a user's can end the `<script>` around it.
fn inside_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
