use super::markdown::escaped;
use super::*;

fn main_of(document: &Document) -> String {
    document.to_html().split("main>").nth(1).unwrap().trim_end_matches("</").to_owned()
}

#[test]
fn one_document_reads_well_in_each_medium() {
    let table = Columns::of([("a", 9), ("bb", 10)])
        .text("bot", |row| row.0)
        .figure("wins", |row| Phrase::from(row.1).aside(Some("few".to_owned())))
        .finish();
    let document = title("Wins") + table + gap() + folded("More", list(vec!["One.".to_owned()]));
    assert_eq!(
        document.to_text(),
        "\x1b[1mWins\x1b[0m\n  bot      wins\n  a     9 (few)\n  bb   10 (few)\n\n"
    );
    assert_eq!(
        document.to_markdown(),
        "# Wins\n\n| bot | wins |\n|---|--:|\n| a | 9 (few) |\n| bb | 10 (few) |\n\n**More**\n\n- One.\n"
    );
    let page = document.to_html();
    for part in [
        "<title>Wins</title>",
        r#"<tr><td>a</td><td class="number">9 <small>few</small></td></tr>"#,
        "<details><summary>More</summary><ul><li>One.</li></ul></details>",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
}

#[test]
fn a_block_is_shown_only_where_it_says() {
    let inner = line("a").only(Medium::Terminal) + line("b").except(Medium::Terminal) + line("c");
    let document = styled("box", inner).except(Medium::Markdown) + line("d") + chart("e");
    assert_eq!(document.to_text(), "a\nc\nd\n");
    assert_eq!(document.to_markdown(), "d\n");
    assert_eq!(main_of(&document), r#"<div class="box"><p>b</p><p>c</p></div><p>d</p>e"#);
}

#[test]
fn a_page_lists_its_sections_before_the_first() {
    let document = line("a") + section("b", "B", gap()) + section("c", "C", gap());
    let start = r##"<p>a</p><nav><a href="#b">B</a><a href="#c">C</a></nav><section id="b"><h2>B"##;
    assert!(main_of(&document).starts_with(start), "{}", main_of(&document));
    assert_eq!(document.to_html().matches("<nav>").count(), 1);
}

#[test]
fn text_is_never_taken_for_markup() {
    let odd = "<x>";
    let document = title(odd)
        + paragraph(Phrase::strong(odd).aside(Some(odd.to_owned())) + Phrase::term(odd, odd))
        + folded(odd, list(vec![odd.to_owned()]))
        + captioned(odd, verbatim(odd))
        + Columns::of([odd]).text(odd, |row| row).finish();
    assert!(!document.to_html().contains(odd) && !document.to_markdown().contains(odd));
}

#[test]
fn markup_stays_text_and_figures_stay_as_they_are() {
    assert_eq!(escaped("<b>a|b</b> *c*\n[d](e)"), r"&lt;b&gt;a\|b&lt;/b&gt; \*c\* \[d\](e)");
    assert_eq!(escaped("1. is the weakest."), r"1\. is the weakest.");
    assert_eq!(escaped("- is the weakest."), r"\- is the weakest.");
    assert_eq!(escaped("-12.5 (-13.0 to -12.0)"), "-12.5 (-13.0 to -12.0)");
}
