//! `coin explore`, `coin compare`, and the search methods of `coin solve`.

use insta::assert_snapshot;

use crate::support::{Folder, Run, coin, coin_with_input, transcript};

/// The run with each time, a number with six decimals, blanked out.
fn timeless(run: Run) -> String {
    let is_time = |word: &str| word.split_once('.').is_some_and(|(_, part)| part.len() == 6);
    let text = run.to_string();
    let blank = |word: &str| match is_time(word.trim_end()) {
        true => word.replace(|c: char| c.is_ascii_digit(), "#"),
        false => word.to_owned(),
    };
    text.split_inclusive([' ', '\n']).map(blank).collect()
}

#[test]
fn a_search_reports_its_states() {
    let commands = "
        solve 4 0 2 2 --method astar --format json
        solve 4 0 2 2 --cost 9,1,0,1 --method dijkstra --format json
        solve 0 0 6 --one-way --method bidirectional --fold";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn an_explanation_follows_the_method() {
    let commands = "
        solve 4 0 2 2 --method cut --explain
        solve 6 0 0 --one-way --method cut --explain --format cost
        solve 4 0 2 2 --method bfs --explain --format cost
        solve 6 0 0 --method bidirectional --explain --format cost
        solve 6 0 0 --method bidirectional --fold --explain --format cost
        solve 4 0 2 2 --cost 9,1,0,1 --method dijkstra --explain --format cost
        solve 2 2 --method astar --explain --format cost";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn what_search_cannot_take_is_refused_with_the_method_to_use() {
    let commands = "
        solve 4 -1 0 --method bfs
        solve 4 0 2 2 --cost 1,2,1,1 --method bfs
        solve 4 0 2 2 --fold
        explore 4 -1 0";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn a_search_with_no_solution_says_what_blocks_it() {
    let blocked = "solve 0 2 --shape line --one-way";
    let run = coin(&format!("{blocked} --method bfs"));
    assert_eq!((run.status, run.stderr), (Some(1), coin(blocked).stderr));
}

#[test]
fn a_bound_says_how_far_the_search_got() {
    let zeros = "0 ".repeat(29);
    for (command, bound) in [("solve --method bfs", "--max-memory 1M"), ("explore", "--timeout 0")]
    {
        let run = coin(&format!("{command} 60 {zeros} {bound}"));
        assert_eq!(run.status, Some(3));
        assert!(run.stderr.contains(" states, at depth "), "{run}");
    }
}

#[test]
fn explore_charts_the_layers_of_a_total_that_does_not_divide() {
    let commands = "
        explore 5 0 0
        explore 5 0 0 --count --format json";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn explore_counts_exactly() {
    let commands = "
        explore 6 0 0 --count --format json
        explore 0 2 --shape line --one-way --count";
    assert_snapshot!(transcript(&Folder::new(), commands));
    let many = coin("explore 150 0 0 --count --format json").stdout;
    assert!(many.ends_with("\"shortest_sequences\":100891344545564193334812497256}\n"), "{many}");
}

#[test]
fn a_long_chart_groups_its_layers() {
    let chart = coin("explore 200 0").stdout;
    let rows: Vec<_> = chart.lines().skip(3).collect();
    assert_eq!(rows.len(), 67);
    assert!(rows[66].starts_with("198-200          3  █"), "{chart}");
}

#[test]
fn many_cases_go_on_past_one_with_no_solution() {
    let cases = "2 2 0\n2 1 0\n1 5\n";
    assert_snapshot!(coin_with_input("explore --layout counted --count --format json", cases));
}

#[test]
fn compare_shows_what_the_heuristic_and_folding_save() {
    assert_snapshot!(timeless(coin("compare 6 0 0 0 0 0 --cost 0.5 --fold")));
}

#[test]
fn compare_explains_what_has_no_cost() {
    assert_snapshot!(timeless(coin("compare 0 2 --shape line --one-way")));
    let run = coin(&format!("compare 60 {} --max-memory 4M --format json", "0 ".repeat(29)));
    let (report, mut costs) = (run.json(), String::new());
    for row in report["methods"].as_array().unwrap() {
        assert_eq!(row["cost"].is_null(), row["reason"].is_string());
        assert!(row["seconds"].is_number());
        costs += &format!("{} {} {}\n", row["method"], row["cost"], row["states"].is_number());
    }
    assert_snapshot!("compare_with_bounds_reached", costs);
    assert_eq!((run.status, &report["left_out"][0]["method"]), (Some(0), &"tree".into()));
}
