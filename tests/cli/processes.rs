//! No process or folder outlasts a check, even if the program is not confined.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::homework::check;
use crate::sandbox::{GUESS, Sandbox};

/// Starts a check of a program that hides a child, and gives the ids of both.
fn check_a_stubborn_program(sandbox: &Sandbox, mut command: Command) -> (Child, Vec<Pid>) {
    let pipe = sandbox.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let child = format!("echo $0 $$ >{}; exec sleep 600", pipe.display());
    sandbox.write("hw/a.sh", format!("trap '' HUP INT\n(setsid sh -c '{child}' $$ &)\nsleep 600"));
    fs::create_dir(sandbox.path("temp")).unwrap();
    command
        .args(["check", "--no-confine", "--timeout", "600", "hw/a.sh"])
        .current_dir(sandbox.path(""));
    let checker = command.env("TMPDIR", sandbox.path("temp")).spawn().unwrap();
    let line = BufReader::new(fs::File::open(pipe).unwrap()).lines().next().unwrap().unwrap();
    (checker, line.split(' ').map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect())
}

#[test]
fn no_signal_leaves_a_process_or_a_folder_behind() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let sandbox = Sandbox::new();
        let (mut checker, ids) = check_a_stubborn_program(&sandbox, Command::new(GUESS));
        kill_process(Pid::from_child(&checker), signal).unwrap();
        assert_eq!(checker.wait().unwrap().code(), Some(128 + signal.as_raw()));
        assert!(ids.into_iter().all(|id| test_kill_process(id).is_err()));
        assert_eq!(fs::read_dir(sandbox.path("temp")).unwrap().count(), 0);
    }
}

#[test]
fn nohup_still_outlasts_a_hangup() {
    let (sandbox, mut command) = (Sandbox::new(), Command::new("env"));
    command.args(["--ignore-signal=HUP", GUESS]);
    let (mut checker, _) = check_a_stubborn_program(&sandbox, command);
    let status = fs::read_to_string(format!("/proc/{}/status", checker.id())).unwrap();
    kill_process(Pid::from_child(&checker), Signal::TERM).unwrap();
    checker.wait().unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 1, 1);
}

#[test]
fn a_child_that_left_its_session_ends_with_its_run() {
    let sandbox = Sandbox::new();
    let ids = sandbox.path("ids").display().to_string();
    sandbox.write("a.sh", format!("setsid sleep 600 & echo $! >>{ids}; sleep 0.1; echo done"));
    check(&sandbox, "--no-confine a.sh")[0].printed("done");
    let is_gone =
        |id: &str| test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_err();
    assert!(sandbox.read("ids").lines().all(is_gone));
}
