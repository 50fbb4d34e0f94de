use coin_table::{Mark, Number, Numbers, ReadError, Role, Rounding, Source};

use crate::{COUNT, SHARE, column, open, refused, shown};

fn read(role: Role, cells: &str) -> Result<String, ReadError> {
    let rows: String = cells.split('|').map(|cell| format!("A;{cell}\n")).collect();
    column(Source::bytes("t", &format!("name;{role}\n{rows}")), role)
}

#[test]
fn amounts_may_have_one_currency() {
    for (cells, numbers) in [
        ("$1.50|-$3|$-2|+$4|7|$1,200.00", "1.5 -3 -2 4 7 1200"),
        ("1,50 €|−2\u{a0}€|1.200,00€", "1.5 -2 1200"),
        ("5 R$|R$ 6", "5 6"),
    ] {
        assert_eq!(read(COUNT, cells).unwrap(), numbers);
    }
    refused(read(COUNT, "$1|2 €"), "one currency");
    refused(read(COUNT, "5%"), "percentage");
    refused(read(COUNT, "$"), "not a number");
}

#[test]
fn shares_keep_their_proportions() {
    let proportions = |cells| {
        let numbers = read(SHARE, cells).unwrap();
        let numbers: Vec<f64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        numbers.iter().map(|number| (number / numbers[0] * 1e12).round() / 1e12).collect::<Vec<_>>()
    };
    assert_eq!(proportions("10%|0.4|1/2"), [1.0, 4.0, 5.0]);
    assert_eq!(proportions("12,5 %|87,5 %"), [1.0, 7.0]);
    assert_eq!(proportions("0.333333333333333|0.666666666666667|1/3|2"), [1.0, 2.0, 1.0, 6.0]);
    assert_eq!(proportions("14.2857142857143%|85.7142857142857%"), [1.0, 6.0]);
    assert_eq!(read(SHARE, "0.1234567891234|0.5").unwrap(), "0.123456789 0.5");
    refused(read(SHARE, "1.4e-9|2.6e-9"), "too fine");
    refused(read(SHARE, "10%|90"), "alike");
    refused(read(SHARE, "1/0"), "not a number");
}

#[test]
fn another_column_may_show_the_mark() {
    let count = |text: &str| {
        Source::bytes("t", text).document(|document| {
            let (mut table, mut row) = (open(&document)?, Vec::new());
            let [mut count, mut share] =
                [COUNT, SHARE].map(|role| Numbers::of(&table, role).unwrap());
            while table.next(&mut row)? {
                count.push(&table, &row).and(share.push(&table, &row))?;
            }
            Ok(shown(&count.finish(&table)?.values))
        })
    };
    for (text, numbers) in [
        ("count,share\n1.200,0.5", "1.2"),
        ("count;share\n1,200;0,5", "1.2"),
        ("count;share\n1.200;0,5", "1200"),
        ("count;share\n1.200;1", "1200"),
        ("count,share\n1.200,1\n2.5,1", "1.2 2.5"),
    ] {
        assert_eq!(count(text).unwrap(), numbers);
    }
    for text in [
        "count,share\n1.200,1",
        "count\tshare\n1,200\t0,5",
        "count;share\n1.200;0.5",
        "count,share\n2.400,0.5\n850,1",
    ] {
        refused(count(text), "decimal");
    }
}

#[test]
fn rounding_keeps_six_digits_or_refuses() {
    let rounded = |stated, costs: &str| {
        let costs = || costs.split(' ').map(|cost| Number::parse(cost, Mark::Point).unwrap());
        let (costs, note) = Rounding::read(stated, |rounding| rounding.list("cost", costs()))?;
        Ok((shown(&costs), note.is_some()))
    };
    for (stated, costs, kept, has_note) in [
        (None, "0.30000000000000004 2", "0.3 2", true),
        (None, "3e-11 1e-11", "0.00000000003 0.00000000001", false),
        (None, "1.23456789e-7 1", "0.000000123457 1", true),
        (None, "0.3333333333333333 1e12", "0.333333 1000000000000", true),
        (Some(1), "0.25 0.04", "0.3 0", false),
    ] {
        assert_eq!(rounded(stated, costs).unwrap(), (kept.into(), has_note));
    }
    refused(rounded(None, "0.21 1e18"), "inf");
    refused(rounded(None, "1e-25 1"), "round");
}
