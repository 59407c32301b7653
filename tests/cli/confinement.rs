//! What a student's program can reach, and what it leaves behind.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::homework::{check, rows, with};
use crate::sandbox::{GUESS, Outcome, Sandbox};

#[test]
fn a_program_that_saves_beside_itself_saves_beside_a_copy() {
    let script =
        b"#!/bin/sh\ncd \"${0%/*}\"; echo x >>.github/log; echo x >>large; echo x >new; cat own";
    let large = vec![0; 2 << 20];
    let sandbox = with(&[
        ("hw/game", script),
        ("hw/own", b"mine"),
        ("hw/.github/log", b""),
        ("hw/large", &large),
        ("other/x", b""),
    ]);
    fs::set_permissions(sandbox.path("hw/game"), fs::Permissions::from_mode(0o755)).unwrap();
    let whole = sandbox.path("hw/game").display().to_string();
    for (folder, args) in [
        ("", "hw/game"),
        ("", "-- hw/game"),
        ("", &format!("-- {whole}")),
        ("other", &format!("-- sh {whole}")),
        ("other", "-- ../hw/game"),
    ] {
        let mut command = sandbox.command(&format!("check --format json {args}"));
        rows(&Outcome::of(command.current_dir(sandbox.path(folder)), b""))[0].printed("mine");
        assert!(!sandbox.path("hw/new").exists() && sandbox.read("hw/.github/log").is_empty());
        assert_eq!(sandbox.read("hw/large").len(), large.len());
    }
}

/// Where the kernel has no Landlock, the checker must say so instead. So does the test, past
/// the harness, which hides what a passing test prints.
fn is_protected(outcome: &Outcome) -> bool {
    let warning = outcome.stderr.lines().find(|line| line.contains("cannot confine"));
    if let Some(warning) = warning {
        let test = thread::current().name().unwrap_or_default().to_owned();
        writeln!(io::stderr(), "NOT TESTED in full: {test}: {warning}").unwrap();
    }
    warning.is_none()
}

#[test]
fn a_download_cannot_write_outside_unless_that_is_allowed() {
    let sandbox = Sandbox::new();
    let target = sandbox.path("marks.txt");
    sandbox.write(
        "hw/game.sh",
        format!("echo x >own && echo x >/dev/stdout && echo x >{}", target.display()),
    );
    for (args, is_confined) in [
        ("hw", true),
        ("--confine hw/game.sh", true),
        ("--confine -- sh hw/game.sh", true),
        ("--no-confine hw", false),
        ("hw/game.sh", false),
    ] {
        let outcome = sandbox.run(&format!("check --format json {args}"), "");
        let is_stopped = is_confined && is_protected(&outcome);
        assert_eq!(fs::remove_file(&target).is_err(), is_stopped, "{args}");
        assert_eq!(outcome.stderr.contains("not confined"), args == "--no-confine hw");
        if is_stopped {
            rows(&outcome)[0].has("runs", "unknown", "write outside its own folder");
            rows(&outcome)[0].has("runs", "unknown", "x\n");
        }
    }
}

#[test]
fn a_program_that_hides_a_refusal_is_not_blamed() {
    let sandbox =
        with(&[("hw/a.sh", b"test -w /none || { : '/tmp/scores'; echo Sorry; exit 1; }")]);
    check(&sandbox, "hw")[0].has("runs", "unknown", "outside its own folder");
    check(&sandbox, "hw/a.sh")[0].printed("Sorry");
}

#[test]
fn a_download_cannot_connect_or_fill_the_memory_or_the_disk() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let sandbox = with(&[
        ("hw/disk.sh", b"exec dd if=/dev/zero of=large bs=1M seek=64 count=1"),
        ("hw/memory.sh", b"exec dd if=/dev/zero of=/dev/null bs=2G count=1"),
        ("hw/network.sh", format!("#!/bin/bash\necho hello >/dev/tcp/127.0.0.1/{port}").as_bytes()),
    ]);
    let outcome = sandbox.run("check --format json hw", "");
    let rows = rows(&outcome);
    rows[0].has("runs", "unknown", "larger file");
    rows[1].has("runs", "unknown", "memory that it is allowed");
    listener.set_nonblocking(true).unwrap();
    if is_protected(&outcome) {
        rows[2].has("runs", "unknown", "network");
        assert!(listener.accept().is_err());
    }
}

/// Starts a check of a program that hides a child, and gives the ids of both.
fn check_a_stubborn_program(sandbox: &Sandbox, mut command: Command) -> (Child, Vec<Pid>) {
    let pipe = sandbox.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let child = format!("echo $0 $$ >{}; exec sleep 600", pipe.display());
    sandbox.write("hw/a.sh", format!("trap '' HUP INT\n(setsid sh -c '{child}' $$ &)\nsleep 600"));
    fs::create_dir(sandbox.path("temp")).unwrap();
    command.args(["check", "--timeout", "600", "hw/a.sh"]).current_dir(sandbox.path(""));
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
    check(&sandbox, "a.sh")[0].printed("done");
    let is_gone =
        |id: &str| test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_err();
    assert!(sandbox.read("ids").lines().all(is_gone));
}
