//! The page, and the pieces of it that are not charts.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("style.css");

/// A whole page, which follows the reader's choice of light or dark. `style.css` has the classes
/// that `body` may use.
pub(crate) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string() + "\n"
}

/// A chart or a table under its caption. Several in a `div.panels` stand side by side if they fit.
pub(crate) fn figure(caption: &str, content: Markup) -> Markup {
    html! { figure { figcaption { (caption) } (content) } }
}

/// Rows under a header, which scroll sideways on a narrow screen. The first `left` columns are
/// text; the rest are figures.
pub(crate) fn data_table(header: &[impl AsRef<str>], left: usize, rows: &[Vec<Markup>]) -> Markup {
    let class = |column: usize| (column >= left).then_some("number");
    html! {
        div.scroll tabindex="0" { table {
            thead { tr { @for (column, name) in header.iter().enumerate() {
                th scope="col" class=[class(column)] { (name.as_ref()) }
            } } }
            tbody { @for row in rows { tr { @for (column, cell) in row.iter().enumerate() {
                td class=[class(column)] { (cell) }
            } } } }
        } }
    }
}
