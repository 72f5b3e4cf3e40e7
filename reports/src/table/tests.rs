use super::*;

fn sample() -> Table {
    Table::of([
        ("=1+1", Some(u64::MAX), 1.0 / 3.0),
        ("a, \"b\"", None, f64::NAN),
        ("c", Some(0), -1e-12),
    ])
    .text("name", |row| row.0)
    .column("count", |row| row.1.map_or(Cell::Empty, Cell::Count))
    .figure("figure", |row| row.2)
    .finish()
}

#[test]
fn text_stays_text_in_csv() {
    let expected = "name,count,figure\n\
                    '=1+1,18446744073709551615,0.33333333\n\
                    \"a, \"\"b\"\"\",,\n\
                    c,0,0\n";
    assert_eq!(sample().to_csv(), expected);
}

#[test]
fn a_formula_is_guarded_whatever_blank_space_comes_first() {
    for text in [" =1+1", "\n\t+1", "\u{a0}@A1", "\u{feff} -1", "\0=1", "＝1", "\tx"] {
        assert_eq!(Cell::text(text).to_csv(), format!("'{text}"));
    }
    for text in ["", " ", " a=1", "classic pegs=2"] {
        assert_eq!(Cell::text(text).to_csv(), text);
    }
}

#[test]
fn json_keeps_counts_exact_and_has_null_for_what_is_unknown() {
    let rows: Value = serde_json::from_str(&sample().to_json()).unwrap();
    assert_eq!(rows[0]["name"], "=1+1");
    assert_eq!(rows[0]["count"], u64::MAX);
    assert_eq!((&rows[1]["count"], &rows[1]["figure"]), (&Value::Null, &Value::Null));
}
