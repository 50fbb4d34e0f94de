//! `coin generate` and `coin stress`.

use insta::assert_snapshot;

use crate::support::{Folder, coin, coin_with_input, transcript};

#[test]
fn generated_cases_and_refusals() {
    let commands = "
        generate --seats 4 --max 9 --cases 6 --case-count
        generate --seats 3 --min -5 --max 5 --average 0 --cases 2 --layout list
        generate --seats 2 --layout counted-pairs --until-zero --seed 5
        generate --seats 0
        generate --min 30
        generate --seats 10 --max 1000000000000000000
        generate --layout list --case-count";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn solve_reads_what_generate_writes() {
    for layout in ["counted", "counted-rows --case-count", "counted-pairs --until-zero"] {
        let data = coin(&format!("generate --cases 40 --layout {layout}")).stdout;
        let run = coin_with_input(&format!("solve --format cost --layout {layout}"), data);
        assert_eq!((run.status, run.stdout.lines().count()), (Some(0), 40), "{run}");
    }
}

#[test]
fn the_command_passes_its_own_stress_test() {
    let binary = insta_cmd::get_cargo_bin("coin").display().to_string();
    let binary = shlex::try_quote(&binary).unwrap();
    for question in ["--goal near", "--shape line --minimize rounds --per seat"] {
        let solution = format!("{binary} solve --layout counted --format cost {question}");
        let run = coin(&format!("stress --cases 16 --timeout 600 {question} -- {solution}"));
        assert_eq!(run.to_string(), "Passed 16 cases.\n[status 0]");
    }
}

#[cfg(unix)]
#[test]
fn the_program_gets_its_arguments_as_typed() {
    let run = coin("stress --timeout 600 --format json -- printf '[%s]' -1,2 5 --cost 1 2");
    assert_eq!(run.json()["got"], "[-1,2][5][--cost][1][2]");
}

#[cfg(unix)]
#[test]
fn each_kind_of_failure() {
    let commands = r"
        stress --timeout 600 -- echo 0
        stress --timeout 600 --format json -- printf '\033[31m'
        stress --timeout 600 -- printf '\033[31m'
        stress --timeout 600 -- sh -c 'echo broken >&2; exit 3'
        stress --timeout 0.05 --format json -- yes
        stress -- ./missing";
    assert_snapshot!(transcript(&Folder::new(), commands));
}
