//! `coin game`.

use insta::assert_snapshot;

use crate::support::{Folder, coin, coin_with_input, transcript};

fn each(commands: &str) -> String {
    transcript(&Folder::new(), commands)
}

#[test]
fn positions() {
    assert_snapshot!(each(
        "game nim 3 4 5
         game nim 3 3
         game nim 7
         game nim 18446744073709551615 1
         game octal:0.77 7
         game split 2 --misere
         game level -2 1 1
         game pass 2 0 1
         game pass 3 0 0
         game pass 6 0"
    ));
}

#[test]
fn json() {
    assert_snapshot!(each(
        "game divisor 1000000000000000000 --format json
         game divisor 96 --method dp --format json
         game nim 7 --format json
         game nim 1 1 1 --misere --format json
         game staircase 0 3 1 4 --method memo --format json
         game pass 4 0 2 2 --format json
         game pass 2 0 1 --format json --explain
         game divisor --table 8 --format json
         game subtract:1,3,4 --period --format json"
    ));
}

#[test]
fn explanations() {
    assert_snapshot!(each(
        "game divisor 96 10 --explain
         game octal:0.77 1000000000000000000 4 --explain
         game nim 1 1 --misere --explain
         game nim 1 5 --misere --explain
         game nim 2 2 --misere --explain
         game octal:0.77 4 7 --misere --explain
         game level 4 0 2 2 --explain
         game level 4 0 2 2 --method memo --explain
         game staircase 0 3 1 4 --explain
         game pass 4 0 2 2 --explain
         game divisor 6 --method dp --explain
         game nim 100000 --method formula --explain
         game subtract:primes 5 --method memo --explain
         game inner-divisor 20000006 --explain
         game kayles --table 4 --misere --explain"
    ));
}

#[test]
fn tables_and_periods() {
    assert_snapshot!(each(
        "game inner-divisor --table 24
         game split --table 20 --method memo
         game nim --table 0
         game octal:0.4 --period"
    ));
}

#[test]
fn refusals() {
    assert_snapshot!(each(
        "game chess 5
         game octal:0.18 5
         game subtract:0,1 5
         game divisor 0
         game nim
         game nim -3
         game nim 18446744073709551616
         game nim 3 --method dp
         game divisor 4 --misere --method formula
         game nim --period
         game inner-divisor 4 6 --method formula
         game nim --table 3 --format outcome
         game level --table 3
         game level 1 0 0
         game pass -1 1
         game inner-divisor 1000000000000 4 --max-memory 1M
         game octal:0.6 --period --max-memory 16K
         game octal:0.6 --period --timeout 0"
    ));
}

#[test]
fn a_position_may_be_untidy_or_piped() {
    let plain = coin("game nim 3 4 5").to_string();
    assert_eq!(coin("game nim 3,4,5").to_string(), plain);
    assert_eq!(coin("game nim '［３，４，５］'").to_string(), plain);
    assert_eq!(coin_with_input("game nim", "piles = [3, 4, 5]\r\n").to_string(), plain);
}

#[test]
fn play() {
    let games = [
        ("game nim 3 4 5 --play", "hint\n3 3 3\nfoo\n\n3 4 5\n１，４，５\nrules\nquit\n"),
        ("game nim 2 2 --play", "hint\n2\n"),
        ("game divisor 6 --play", "2\n5\n3\n1"),
        ("game octal:0.137 2 --play --misere", "0\n"),
        ("game pass 3 0 0 --play", "3 0\n1 1 1\n1 2 0\n2 2 0\n2 1 0\n"),
        ("game staircase 0 2 --play", ""),
        ("game level 1 1 --play", ""),
    ];
    let shown =
        games.map(|(game, input)| format!("$ coin {game}\n{}\n\n", coin_with_input(game, input)));
    assert_snapshot!(shown.concat());
}

fn boards() -> Folder {
    Folder::new()
        .with("m.csv", "from,to\na,b\na,c\nb,c\nx,y\ny,x\ny,c\nz,z\nz,b\nh,a\n")
        .with("towns.csv", "before;after;km\nNew York;Boston;3\nBoston;Köln;4\n")
        .with("gap.csv", "from,to\na,\n")
        .with("star.csv", "from,to\n1,2\n2,3\n2,4\n")
        .with("limits.csv", "from,to,limit\n1,2,1\n")
        .with("seats.csv", "name,holding\nMill,2\nDock,0\nPark,1\n")
        .with("grid.txt", "2 0\n1 1\n")
        .with("cases.txt", "3\n5 7 2\n0\n2\n18446744073709551615 1\n")
        .with("tokens.txt", "2\na b\n1\nz\n")
}

#[test]
fn own_games() {
    assert_snapshot!(transcript(
        &boards(),
        "game graph --moves m.csv a b --explain
         game graph --moves m.csv z b --explain
         game graph --moves m.csv z a --explain
         game graph --moves m.csv z z --format json
         game graph --moves m.csv a,a,b --all-moves --format json
         game graph --moves m.csv a z --misere --explain
         game graph --moves m.csv -i tokens.txt --layout counted --format json
         game graph --moves towns.csv --column from=before --column to=after 'New York' Boston
         game pass 2 0 1 1 --links star.csv --explain
         game pass -i grid.txt --shape grid --all-moves
         game pass -i seats.csv --shape line
         game pass 0 2 --shape line --one-way --format json"
    ));
}

#[test]
fn names_ranges_and_all_moves() {
    assert_snapshot!(transcript(
        &boards(),
        "game subtract:1..1000000000000 1000000000000000000
         game subtract:squares --table 19
         game wythoff 10 14 --all-moves --explain
         game wythoff 18446744073709551615 9 --format json
         game wythoff 2 2 --misere --explain
         game kayles 0 7 1 --all-moves
         game nim -i cases.txt --layout counted
         game nim -i cases.txt --layout counted --until-zero --format json
         game nim -i cases.txt --format json
         game nim -i seats.csv --format json"
    ));
}

#[test]
fn misere() {
    assert_snapshot!(each(
        "game octal:0.123 --misere --quotient
         game octal:0.123 --misere --quotient --format json
         game dawsons-kayles --misere --quotient --up-to 12
         game divisor --misere --quotient --up-to 8 --format json
         game kayles 1000000000000000000 25 12 --misere --explain
         game subtract:1,3,4 1000000000000000000 --misere --explain
         game subtract:1,2,3 1000000000 5 --misere --explain
         game kayles --misere --table 12
         game divisor --misere --table 4 --format json"
    ));
}

#[test]
fn a_bound_leaves_the_partial_quotient() {
    let run = coin("game dawsons-kayles --misere --quotient --max-memory 64K --format json");
    assert_eq!(run.status, Some(3));
    assert!(run.json()["period"].is_null() && run.json()["order"].as_u64() >= Some(12));
    assert!(run.stderr.contains(&format!("up to heap {}", run.json()["last_heap"])), "{run}");
}

#[test]
fn options_that_do_not_fit() {
    assert_snapshot!(transcript(
        &boards(),
        "game graph a
         game graph --moves m.csv A
         game graph --moves m.csv
         game graph --moves gap.csv a
         game graph --moves m.csv --table 3
         game graph --moves m.csv 2 a --layout counted
         game graph --moves m.csv a --shape line
         game nim 3 --moves m.csv
         game level 2 0 --shape line
         game pass 2 0 --links limits.csv
         game wythoff 1 2 3
         game kayles --quotient
         game kayles --misere --period
         game kayles --table 5 --all-moves
         game kayles 5 --up-to 5
         game kayles 1000000000000000000 --all-moves --max-memory 1G
         game subtract:squares --period
         game nim -i cases.txt --layout counted --play"
    ));
}

#[test]
fn play_own_games() {
    let games = [
        ("game graph --moves m.csv h a --play", "hint\nq q\nc c\nb\na a\nc b\n"),
        ("game wythoff 3 4 --play", "2 2\n1 2\n1\n0 0\n"),
        ("game pass -i seats.csv --shape line --play", "1 0 2\n1 1 1\n"),
        ("game subtract:squares 5 --play --misere", "3\n1\n"),
    ];
    let folder = boards();
    let show =
        |(game, input)| format!("$ coin {game}\n{}\n\n", folder.coin_with_input(game, input));
    assert_snapshot!(games.map(show).concat());
}

#[test]
fn one_heap_for_each_case() {
    let folder = Folder::new()
        .with("heaps.txt", "3\n6\n7\n8\n")
        .with("moves.csv", "from,to\n1,2\n2,3\n")
        .with("tokens.txt", "2\n1 3\n");
    let commands = "
        game grundy -i heaps.txt
        game grundy -i heaps.txt --layout each --case-count --format outcome
        game grundy -i heaps.txt --layout counted --format outcome
        game grundy -i heaps.txt --layout list --format outcome
        game inner-divisor 12 2305843009213693952 0 4 --layout each --until-zero --format json
        game nim 3 1 --layout each --case-count
        game nim 1 0 --layout each
        game wythoff 1 2 --layout each
        game graph --moves moves.csv -i tokens.txt
        game graph --moves moves.csv -i tokens.txt --layout list --format outcome";
    assert_snapshot!(transcript(&folder, commands));
}
