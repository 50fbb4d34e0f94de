//! No run damages a file, however it ends.

use std::fs::{self, File};

use crate::support::{Folder, closed_pipe, coin};

fn file_names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path()).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_failed_run_keeps_the_old_file() {
    let folder = Folder::new().with("plan", "kept");
    for (arguments, status) in
        [("1 x", 2), ("0 1", 1), ("60 0 0 0 0 0 --method bfs --timeout 0", 3)]
    {
        assert_eq!(folder.coin(&format!("solve {arguments} -o plan")).status, Some(status));
        assert_eq!((folder.read("plan"), file_names(&folder).len()), ("kept".into(), 1));
    }
    folder.coin("solve 0 4 --format cost -o plan");
    assert_eq!(folder.read("plan"), "2\n");
}

#[test]
fn an_output_that_cannot_be_written_has_status_4() {
    for path in ["missing/plan", "missing/", "."] {
        let run = coin(&format!("solve 0 4 -o {path}"));
        assert!(run.status == Some(4) && run.stderr.contains(path), "{run}");
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let folder = Folder::new().with("seats", "0 4");
    for outputs in ["-o seats", "--svg ./seats", "-o both --svg ./both"] {
        assert_eq!(folder.coin(&format!("solve -i seats {outputs}")).status, Some(2), "{outputs}");
        assert_eq!((folder.read("seats"), file_names(&folder).len()), ("0 4".into(), 1));
    }
}

#[test]
fn files_arrive_though_the_pipe_is_closed() {
    let folder = Folder::new();
    let mut command = folder.command("solve 2000000000000 0 --plan moves --svg plan.svg");
    assert!(command.stdout(closed_pipe()).status().unwrap().success());
    assert!(folder.read("plan.svg").ends_with("</svg>\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn outputs_arrive_together_or_not_at_all() {
    let folder = Folder::new().with("old", "kept");
    for outputs in ["--svg old -o /dev/full", "--svg /dev/full -o old", "--svg old"] {
        let mut command = folder.command(&format!("solve 4 0 {outputs}"));
        let run = command.stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(run.status.code(), Some(4), "{outputs}");
        assert_eq!((folder.read("old"), file_names(&folder).len()), ("kept".into(), 1));
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Command};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    use super::*;

    const ENDLESS: &str = "solve 2000000000000 0 --plan moves -o plan";

    /// A line of shell, in which `$COIN` is the command.
    fn shell(folder: &Folder, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(folder.path());
        shell.env("COIN", insta_cmd::get_cargo_bin("coin"));
        shell
    }

    #[test]
    fn a_standard_stream_by_name_is_added_to() {
        for (line, added) in [
            ("-o /dev/stdout >> log", "2\n"),
            ("-o /dev/stderr 2>> log", "2\n"),
            ("-o /dev/fd/3 3>> log", "2\n"),
            ("--svg /dev/stderr 2>> log", "</svg>\n"),
        ] {
            let folder = Folder::new().with("log", "old\n");
            let line = format!("\"$COIN\" solve 4 0 --format cost {line}");
            assert!(shell(&folder, &line).output().unwrap().status.success(), "{line}");
            let log = folder.read("log");
            assert!(log.starts_with("old\n") && log.ends_with(added), "{line}");
        }
        let folder = Folder::new();
        let line = "{ echo a; \"$COIN\" solve 4 0 --format cost -o /dev/stdout; echo b; } > log";
        shell(&folder, line).status().unwrap();
        assert_eq!(folder.read("log"), "a\n2\nb\n");
    }

    #[test]
    fn a_file_behind_a_standard_stream_is_not_replaced() {
        let folder = Folder::new().with("file", "4 0");
        for line in ["-o file < file", "-i /dev/stdin -o file < file", "4 0 --svg file >> file"] {
            let run = shell(&folder, &format!("\"$COIN\" solve {line}")).output().unwrap();
            assert_eq!(run.status.code(), Some(2), "{line}");
            assert_eq!(folder.read("file"), "4 0");
        }
    }

    #[test]
    fn a_picture_that_nobody_reads_does_not_stop_the_result() {
        let folder = Folder::new();
        let mut command = folder.command("solve 4 0 --format cost --svg /dev/stdout -o cost");
        assert!(command.stdout(closed_pipe()).status().unwrap().success());
        assert_eq!(folder.read("cost"), "2\n");
    }

    #[test]
    fn an_output_keeps_its_link_owner_and_permissions() {
        let folder = Folder::new().with("real", "old");
        let real = folder.path().join("real");
        fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        // Only root can give the file away; anyone else checks that it stays theirs.
        let _ = chown(&real, Some(12345), Some(12345));
        let marks = || real.metadata().map(|data| (data.mode(), data.uid(), data.gid())).unwrap();
        let before = marks();
        symlink(&real, folder.path().join("link")).unwrap();
        folder.coin("solve 0 4 --format cost -o link");
        assert_eq!((folder.read("real"), marks()), ("2\n".into(), before));
    }

    #[test]
    fn a_dangling_link_gets_its_file_and_a_loop_is_refused() {
        let folder = Folder::new();
        for (link, target) in [("first", "second"), ("second", "file"), ("loop", "loop")] {
            symlink(target, folder.path().join(link)).unwrap();
        }
        assert_eq!(folder.coin("solve 0 4 -o first --svg file").status, Some(2));
        folder.coin("solve 0 4 --format cost -o first");
        assert_eq!(folder.read("file"), "2\n");
        assert_eq!(folder.coin("solve 0 4 -o loop").status, Some(4));
        assert!(["first", "second", "loop"].iter().all(|l| folder.path().join(l).is_symlink()));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_abort_is_no_lack_of_memory_and_leaves_no_draft() {
        let folder = Folder::new().with("plan", "kept");
        let child = writing(&folder, "true");
        shell(&folder, &format!("kill -ABRT {}", child.id())).status().unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(4));
        assert_eq!((folder.read("plan"), file_names(&folder).len()), ("kept".into(), 1));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_failed_allocation_has_status_3() {
        let run = "ulimit -v 70000; \"$COIN\" generate --seats 10000000 --max 9 --threads 1";
        let output = shell(&Folder::new(), run).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("no more memory"), "{output:?}");
    }

    #[test]
    fn a_file_arrives_where_no_thread_can_start() {
        let folder = Folder::new();
        let mut command = folder.command("completions bash -o script");
        assert!(command.env("RUST_MIN_STACK", "99999999999999").status().unwrap().success());
        assert!(folder.read("script").contains("solve"));
    }

    /// Starts an endless run after `setup`, and waits for its draft.
    fn writing(folder: &Folder, setup: &str) -> Child {
        let mut child =
            shell(folder, &format!("{setup}; exec \"$COIN\" {ENDLESS}")).spawn().unwrap();
        while file_names(folder).len() < 2 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child
    }

    /// Sends `signal` and then SIGTERM, and gives the one that ended the run.
    fn ended_by(folder: &Folder, mut child: Child, signal: i32) -> Option<i32> {
        let line = format!("kill -{signal} {0}; sleep 0.2; kill -TERM {0}", child.id());
        shell(folder, &line).status().unwrap();
        let status = child.wait().unwrap();
        assert_eq!((folder.read("plan"), file_names(folder).len()), ("kept".into(), 1));
        status.signal()
    }

    #[test]
    fn a_signal_leaves_no_draft_and_ends_the_run_itself() {
        let folder = Folder::new().with("plan", "kept");
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            // The tests themselves may run with it ignored, under `nohup` or in the background.
            let probe = shell(&folder, &format!("ulimit -c 0; kill -{signal} $$")).status();
            let expected = probe.unwrap().signal().unwrap_or(SIGTERM);
            assert_eq!(ended_by(&folder, writing(&folder, "ulimit -c 0"), signal), Some(expected));
        }
    }

    #[test]
    fn an_ignored_signal_stays_ignored() {
        let folder = Folder::new().with("plan", "kept");
        for signal in [SIGHUP, SIGINT] {
            let child = writing(&folder, &format!("trap '' {signal}"));
            assert_eq!(ended_by(&folder, child, signal), Some(SIGTERM));
        }
    }
}
