use super::sheet::Sheet;

fn numbers(text: &str) -> Vec<Option<f64>> {
    let sheet = Sheet::read(text.as_bytes(), &["name", "x"]).unwrap();
    sheet.lines.iter().map(|(_, fields)| sheet.number(&fields[1])).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_numbers() {
    let files = [
        "name,x\na,1234\nb,0.125\nc,\n",
        "\u{feff}name;x\r\na;1.234\r\nb;0,125\r\nc;\r\n;\r\n",
        "sep=;\nX ;Name\n1 234;a\n1,25E-01;b\n;c",
        "Results\n\nname,x,bot\na,\"1,234\",\"1,5\"\nb,12.5%,\nc,,\n",
        "name,x\ra,\"1.234,00\"\rb,\"0,125\"\rc,\r",
        "name\tx\na\t1234.0\nb\t0.125\nc\t\n",
    ];
    for file in files {
        assert_eq!(numbers(file), [Some(1234.0), Some(0.125), None], "{file:?}");
    }
}

#[test]
fn what_is_no_number_is_refused() {
    for field in ["NaN", "inf", "12/05", "#DIV/0!", "1.2.3", "\"0,125\"", "\"1,23\""] {
        assert_eq!(numbers(&format!("name,x\na,0.5\nb,{field}\n")), [Some(0.5), None], "{field}");
    }
}
