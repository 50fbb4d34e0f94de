use coin_io::{ReadError, Source};
use coin_table::list;

use crate::{all_give, all_refused, holdings, instance};

fn read_integers(source: Source) -> Result<Vec<i64>, ReadError> {
    source.read(list::integers)
}

fn read_naturals(source: Source) -> Result<Vec<u64>, ReadError> {
    source.read(|text| list::read(text, list::Style::List, Vec::new()))
}

#[test]
fn separators_and_line_ends() {
    let texts = [
        "9 8 17 6 \r\n",
        "9\r8\r17\r6",
        "9\t8\t17\t6\r\n\x1a",
        "9,8,17,6,",
        "9; 8; 17; 6",
        "9,\n8,\n17,\n6,\n",
        "9 , 8 ,17,6",
        "9、8、17、6。",
        "９\u{3000}８\u{3000}１７\u{3000}６",
        "9\u{a0}8\u{a0}17\u{a0}6\u{200b}",
        "\u{feff}9 8 17 6",
        "9\u{2028}8\u{85}17\x0c6",
        "\t\t9\t\t\n\t\t8 17 6",
        "9，8，17，6",
        "# Monday, 3 runs\n\n9 8\n17 6 # the rest: 5\n\n",
        "9 8 // two\n17 6",
        "```text\n9 8 17 6\n```\n",
        "\"9\",\"8\",\"17\",\"6\"",
        "`9 8 17 6`",
        "+9 8.0 17.00 6.",
        "09 08 17 06",
        "009 008 017 006",
        "9.000000000000000000e+00 8e0 1.7E1 600e-2",
        "9 8 17 6\n####\n#TODO check",
    ];
    all_give(&texts, vec![9, 8, 17, 6], |text| holdings(text));
    all_give(&["−1 －2 –3 1_000 1'000"], vec![-1, -2, -3, 1000, 1000], |text| holdings(text));
    all_give(
        &["1,200,300", "1, 200, 300", "[1,200,300]\n", "1\u{a0}200\u{a0}300"],
        vec![1, 200, 300],
        |text| holdings(text),
    );
    all_give(&["5,100,7\n1000,200"], vec![5, 100, 7, 1000, 200], |text| holdings(text));
}

#[test]
fn brackets_labels_and_code() {
    let texts = [
        "[9, 8, 17, 6]",
        "{9,8,17,6}",
        "(9 8 17 6)",
        "【9，8，17，6】",
        "（9，8，17，6）",
        "<9 8 17 6>",
        "[9. 8. 17. 6.]",
        "[\n  9,\n  8,\n  17,\n  6,\n]\n",
        "[ 9\n, 8\n, 17\n, 6\n]",
        "['9', '8', '17', '6']",
        "[9,8,17,6].",
        "{9LL, 8L, 17ll, 6}",
        "9|8|17|6",
        "输入：machines = [9,8,17,6]",
        "Input: nums = [9,8,17,6]",
        "nums =\n[9,8,17,6]",
        "Input:\r\nnums =\r\n[9,8,17,6]",
        "holdings: 9 8 17 6",
        "holding = 9 8\n17 6",
        "Day 1: 9 8 17 6",
        "a2=9,8,17,6",
        "int a[4] = {9, 8, 17, 6};",
        "int a[100]{9,8,17,6};",
        "std::vector<int> v{9, 8, 17, 6}; // coins",
        "std::array<int, 4> a = {9,8,17,6};",
        "let v: [i64; 4] = [9, 8, 17, 6];",
        "let v = vec![9, 8, 17, 6];",
        "min_moves(&[9, 8, 17, 6])",
        "a = np.array([9, 8, 17, 6])",
        "print(solve([9, 8, 17, 6]))",
        "int[] a = new int[]{9,8,17,6};",
        "var a = Arrays.asList(9, 8, 17, 6);",
        "x <- c(9, 8, 17, 6)",
        "a := []int{9, 8, 17, 6}",
        "{\"holdings\": [9, 8, 17, 6]}",
        "{\n  \"holdings\": [\n    9,\n    8,\n    17,\n    6\n  ]\n}\n",
        "nums = [\n9,8,\n17,6]",
        "const a: number[] = [9, 8, 17, 6];",
        ">>> a = [9, 8, 17, 6]",
    ];
    all_give(&texts, vec![9, 8, 17, 6], |text| holdings(text));
}

#[test]
fn doubtful_lists_are_refused_with_their_place() {
    let cases = [
        ("", "no holdings"),
        ("# nothing\n", "no holdings"),
        ("[]", "hold no numbers"),
        ("4 0\r\n2 x2", "line 2, column 3: \"x2\" is not a number"),
        ("x2 4 0\n6", "\"x2\""),
        ("４ ０ 2.5x", "column 5: \"2.5x\""),
        ("1 9223372036854775808", "too large"),
        ("①9 ②8", "\"①9\""),
        ("①9\n8\n17", "\"①9\""),
        ("10⁶ 0", "\"10⁶\""),
        ("9 8-17 6", "\"8-17\""),
        ("9 - 8", "\"-\""),
        ("1,000,200", "column 3: \"000\" has a leading zero"),
        ("1 000 200", "leading zero"),
        ("1,05", "leading zero"),
        ("1,200 3,400", "column 1: the comma"),
        ("7 1,200", "column 3: the comma"),
        ("1,200\n3,400", "the comma"),
        ("1,200, 3,400", "the comma"),
        ("1，200 3，400", "the comma"),
        ("1\u{a0}200\n3\u{202f}400", "no-break space"),
        ("1,200.00 5", "the comma"),
        ("1.000 2.000", "decimal mark or a thousands"),
        ("9\u{200b}8", "\\u{200b}"),
        ("9,8,,6", "column 5: there is no number"),
        (",9,8", "column 1"),
        ("9,8\n,6", "line 2"),
        ("9;\"\";6", "no number"),
        ("9\t\t6", "column 3: there is no number before this tab"),
        ("9\n#N/A\n6", "line 2, column 1: \"#N/A\""),
        ("9 #DIV/0! 6", "#DIV/0!"),
        ("NaN\n8\n6", "NaN"),
        ("1. 9\n2. 8", "full stop"),
        ("[[1,1],[2,0]]", "--shape grid"),
        ("[1,1],[2,0]", "second list"),
        ("[9, 8", "never closed"),
        ("[9, 8)", "does not match"),
        ("9 8]", "closes no bracket"),
        ("9 (8) 6", "same brackets"),
        ("[9 8] 6", "same brackets"),
        ("n = 4\n9 8 17 6", "column 5: this number has a label"),
        ("a=9 b=8", "\"b=8\""),
        ("Input: nums = [9,8], k = 3", "\"k\""),
        ("Input: 9 8, k = 3", "\"k\""),
        ("A: 9\nB: 8", "has a label"),
        ("1: 9", "\"1:\""),
        ("range(1, 5)", "\"range\""),
        ("vec![2; 4]", "repeat"),
        ("[0] * 4", "\"*\""),
        ("vector<int> v(4, 2);", "\"vector\""),
        ("9 \x1b[31m", "\\u{1b}"),
        ("coins\n100 200 300", "read as a header"),
        ("9 8 17 6\nsee you\nsoon", "\"see\""),
    ];
    all_refused(&cases, |text| holdings(text));
}

#[test]
fn limits_hold() {
    let (deep, long) = ("[".repeat(1_000_000), "7".repeat(1_000_000));
    all_refused(&[(&deep, "column 2"), (&long, "longer than 1000 bytes")], |text| holdings(text));
    let endless = Source::reader("zeros", std::io::repeat(0));
    assert_eq!(read_integers(endless).unwrap_err().reason(), "this is not text");
}

#[test]
fn encodings() {
    let text = "９ 8\r\n17 6";
    let little = || text.encode_utf16().flat_map(u16::to_le_bytes);
    let big = || text.encode_utf16().flat_map(u16::to_be_bytes);
    let marked: [Vec<u8>; 2] = [
        [0xFF, 0xFE].into_iter().chain(little()).collect(),
        [0xFE, 0xFF].into_iter().chain(big()).collect(),
    ];
    for bytes in marked {
        assert_eq!(holdings(bytes), Ok(vec![9, 8, 17, 6]));
    }
    assert!(holdings(little().collect::<Vec<u8>>()).unwrap_err().contains("--encoding"));
    // A no-break space in GB18030 holds the bytes of two digits.
    let chinese = b"9\x81\x30\x84\x328";
    assert!(holdings(chinese).unwrap_err().contains("column 2: these bytes do not decode"));
    let named = |bytes, name| read_integers(Source::bytes("list", bytes).with_encoding(name)?);
    assert_eq!(named(&chinese[..], "GB18030").unwrap(), [9, 8]);
    assert_eq!(named(b"9\n8 \x81", "gbk").unwrap_err().line(), Some(2));
    assert!(named(b"9", "klingon").unwrap_err().reason().contains("not a known encoding"));
    assert!(holdings(b"PK\x03\x04\x14\0").unwrap_err().contains("save the sheet as CSV"));
}

#[test]
fn a_long_list_keeps_its_order_and_its_places() {
    let numbers: Vec<i64> = (0..300_000).map(|index| (index * index) % 1_000_003 - 500).collect();
    for separator in [" ", "\r\n", ", ", ","] {
        let text = numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(separator);
        assert!(read_integers(Source::reader("list", text.as_bytes())).unwrap() == numbers);
        let error =
            read_integers(Source::bytes("list", &format!("{text}{separator}x"))).unwrap_err();
        let column = (text.len() + separator.len() + 1) as u64;
        let place = if separator == "\r\n" { (300_001, 1) } else { (1, column) };
        assert_eq!(error.line().zip(error.column()), Some(place));
    }
}

#[test]
fn naturals_reach_64_bits() {
    let read =
        |words: &[&str]| read_naturals(Source::arguments(words)).map_err(|error| error.to_string());
    assert_eq!(read(&["18446744073709551615", "0,3"]), Ok(vec![u64::MAX, 0, 3]));
    assert!(read(&["18446744073709551616"]).unwrap_err().contains("too large"));
    assert_eq!(read(&["3", "-1"]).unwrap_err(), "the arguments: \"-1\" is negative; use 0 or more");
}

#[test]
fn grids() {
    let read = |text: &str| {
        let grid = instance(text, None, "shape=grid explore")?;
        Ok((grid.topology().column_count(), grid.holdings().to_vec()))
    };
    let texts = [
        "1 200 300\n4 500 600\n",
        "1,200,300\r\n\r\n4,500,600",
        "grid = [[1,200,300],[4,500,600]]",
        "[1 200 300; 4 500 600]",
        "[[1, 200,\n 300],\n [4, 500, 600]]",
        "[1,200,300],\n[4,500,600]",
        "1;200;300\n4;500;600",
        "int g[2][3] = {{1,200,300},{4,500,600}};",
    ];
    all_give(&texts, (Some(3), vec![1, 200, 300, 4, 500, 600]), read);
    let cases = [
        ("1 2\n3", "line 2, column 1: row 2 has 1 number, but row 1 has 2"),
        ("[[[1]]]", "two deep"),
        ("[1,[2,3]]", "same brackets"),
        ("[[1],[]]", "no numbers"),
        ("1,200 3\n4,500 6", "the comma"),
    ];
    all_refused(&cases, read);
}
