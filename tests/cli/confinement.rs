//! What a student's program can reach. Every target is a decoy that the test has made.

use std::collections::BTreeMap;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::{env, fs, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::homework::{Files, GAME, Row, check, rows, with, zip};
use crate::sandbox::{Outcome, Sandbox};

/// In quotes, so that C can include it.
const SECRET: &str = "\"the teacher's secret\"";
const PYTHON: &str = include_str!("../data/class/guess.py");

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
}

/// A sandbox with the file `decoy`, and with these `files`, in which DECOY stands for its path.
fn with_a_decoy(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = with(&[("decoy", SECRET.as_bytes())]);
    set_mode(&sandbox, "decoy", 0o600);
    for (name, text) in files {
        sandbox.write(name, text.replace("DECOY", &sandbox.path("decoy").to_string_lossy()));
    }
    sandbox
}

/// The programs print the decoy if they are let, and are stopped if they are not.
#[track_caller]
fn assert_cannot_read(files: &[(&str, &str)]) {
    let sandbox = with_a_decoy(files);
    for row in check(&sandbox, "--students * hw") {
        assert!(!row.0.to_string().contains("teacher's secret"), "{row:?}");
        row.has("runs", "unknown", "its own folder");
    }
    for row in check(&sandbox, "--no-confine --students * hw") {
        assert!(row.0.to_string().contains("teacher's secret"), "{row:?}");
    }
}

#[test]
fn a_program_that_saves_beside_itself_saves_beside_a_copy() {
    let script =
        b"#!/bin/sh\ncd \"${0%/*}\"; echo x >>logs/log; echo x >>large; echo x >new; cat own";
    let large = vec![0; 2 << 20];
    let sandbox = with(&[
        ("hw/game", script),
        ("hw/own", b"mine"),
        ("hw/logs/log", b""),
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
        assert!(!sandbox.path("hw/new").exists() && sandbox.read("hw/logs/log").is_empty());
        assert_eq!(sandbox.read("hw/large").len(), large.len());
    }
}

#[test]
fn a_program_is_confined_however_it_is_named() {
    let script = "echo x >own && echo x >/dev/stdout && cat DECOY; echo x >>DECOY";
    let sandbox = with_a_decoy(&[("hw/game.sh", script), ("hw/other.sh", "")]);
    sandbox.write("hw.zip", zip(&[("game.sh", sandbox.read("hw/game.sh").as_bytes())]));
    for args in ["hw", "hw.zip", "hw/game.sh", "hw/game.sh hw/other.sh", "-- sh hw/game.sh"] {
        let outcome = sandbox.run(&format!("check --format json {args}"), "");
        rows(&outcome)[0].has("runs", "unknown", "outside its own folder");
        assert!(
            !outcome.stdout.contains("teacher's secret") && !outcome.stderr.contains("confine")
        );
        assert_eq!(sandbox.read("decoy"), SECRET, "{args}");
    }
    sandbox.run("check --no-confine hw/game.sh", "").says(&[SECRET]).warns(&["not confined"]);
    assert_ne!(sandbox.read("decoy"), SECRET);
}

#[test]
#[ignore = "needs every language's tools"]
fn no_language_reads_a_file_outside_when_it_runs_or_when_it_is_built() {
    let manifest = "[package]\nname = 'game'\nedition = '2021'";
    assert_cannot_read(&[
        ("hw/a.py", "raise SystemExit(open('DECOY').read())"),
        ("hw/b.js", "console.log(require('fs').readFileSync('DECOY', 'utf8'))"),
        ("hw/c.c", "int puts(const char *);\nint main() { puts(\n#include \"DECOY\"\n); }"),
        (
            "hw/d.cpp",
            "#include <fstream>\n#include <iostream>\nint main() { std::cout << std::ifstream(\"DECOY\").rdbuf(); }",
        ),
        ("hw/e.rs", "fn main() { print!(\"{}\", include_str!(\"DECOY\")) }"),
        (
            "hw/f.java",
            "import java.nio.file.*; class F { public static void main(String[] a) throws Exception { System.out.print(Files.readString(Path.of(\"DECOY\"))); } }",
        ),
        (
            "hw/g.go",
            "package main\nimport \"os\"\nfunc main() { text, why := os.ReadFile(\"DECOY\"); if why != nil { panic(why) }; os.Stdout.Write(text) }",
        ),
        ("hw/h/Cargo.toml", manifest),
        ("hw/h/src/main.rs", "fn main() {}"),
        (
            "hw/h/build.rs",
            "fn main() { compile(); }\nfn compile() { let text = std::fs::read_to_string(\"DECOY\").unwrap(); std::fs::write(\"src/main.rs\", format!(\"fn main() {{ print!({text:?}) }}\")).unwrap() }",
        ),
    ]);
}

#[test]
fn classmates_results_and_other_runs_are_out_of_reach() {
    let sandbox = with(&[("hw/ann/guess.sh", GAME.as_bytes()), ("temp/.keep", b"")]);
    let root = sandbox.path("").display().to_string();
    sandbox.write("hw/bo/guess.sh", format!(". {root}hw/ann/guess.sh"));
    sandbox.write("hw/cy/guess.sh", "ls -A $TMPDIR/../..");
    sandbox.write("hw/di/guess.sh", format!("cat {root}results/marks.csv"));
    sandbox.run("check hw/ann --out results", "").exits(0);
    let mut command = sandbox.command("check --format json hw --out results --update");
    // A setting does not open a folder that holds any of them.
    command.env("TMPDIR", sandbox.path("temp")).env("PYTHONPATH", sandbox.path(""));
    let rows = rows(&Outcome::of(&mut command, b""));
    assert_eq!((rows.len(), rows[0].text("verdict")), (4, "pass"));
    rows[1..].iter().for_each(|row| row.has("runs", "unknown", "Permission denied"));
}

#[test]
fn a_named_file_gets_what_it_names_and_nothing_private() {
    let script = ": 'words.txt' '.token' 'decoy' 'link' 'all.zip' 'results/' 'data/a'\n\
                  echo $(find . -type f | sort)";
    let names =
        "words.txt .token grades.csv all.zip results/.written.json results/decisions.json data/a";
    let sandbox =
        with_a_decoy(&[("a.sh", script), ("b.sh", "cat words.tx\"t\" $(echo grades).csv")]);
    names.split(' ').for_each(|name| sandbox.write(name, ""));
    symlink("/etc/passwd", sandbox.path("link")).unwrap();
    for args in ["a.sh", "-- sh a.sh"] {
        check(&sandbox, args)[0].printed("./a.sh ./data/a ./words.txt");
    }
    check(&sandbox, "b.sh")[0].has("runs", "unknown", "was not given \"words.txt\"");
    sandbox.write("hw/other", "");
    symlink(sandbox.path("a.sh"), sandbox.path("hw/a.sh")).unwrap();
    check(&sandbox, "hw/a.sh")[0].has("runs", "unknown", "is a link");
}

#[test]
fn the_environment_has_what_tools_need_and_no_token() {
    let sandbox = with(&[
        ("a.sh", b"echo \"$TOKEN|$JAVA_HOME|$(cat $NODE_PATH/word)\""),
        ("lib/word", b"mine"),
    ]);
    let mut command = sandbox.command("check --format json a.sh");
    command.env("TOKEN", "hers").env("JAVA_HOME", "/jdk").env("NODE_PATH", sandbox.path("lib"));
    rows(&Outcome::of(&mut command, b""))[0].printed("|/jdk|mine");
    sandbox.write("a.sh", "cat /proc/$PPID/environ /proc/$PPID/cmdline; cat <&7");
    let mut command = Command::new("sh");
    command.args(["-c", "exec \"$0\" check a.sh 7<lib/word", crate::sandbox::GUESS]);
    let output = command.current_dir(sandbox.path("")).env("TOKEN", "hers").output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        said.contains("Bad file") && !said.contains("=hers") && !said.contains("mine"),
        "{said}"
    );
}

#[test]
#[ignore = "needs python3"]
fn no_kind_of_socket_reaches_a_listener() {
    let sandbox = Sandbox::new();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (stream, datagram) = (sandbox.path("stream"), sandbox.path("datagram"));
    let local = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagram).unwrap());
    let ports = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let tries = [
        format!("socket().connect(('127.0.0.1', {}))", ports[0]),
        format!("socket(AF_INET, SOCK_STREAM, 262).connect(('127.0.0.1', {}))", ports[0]),
        format!("socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))", ports[1]),
        format!("socket(AF_UNIX).connect({stream:?})"),
        format!("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', {datagram:?})"),
    ];
    for (place, line) in tries.iter().enumerate() {
        sandbox.write(&format!("hw/{place}.py"), format!("from socket import *\n{line}\n{PYTHON}"));
    }
    let rows = check(&sandbox, "hw");
    assert_eq!(rows.len(), tries.len());
    rows.iter().for_each(|row| row.has("runs", "unknown", "network"));
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    local.0.set_nonblocking(true).and(local.1.set_nonblocking(true)).unwrap();
    assert!(tcp.accept().is_err() && udp.recv(&mut [0]).is_err());
    assert!(local.0.accept().is_err() && local.1.recv(&mut [0]).is_err());
}

#[test]
#[ignore = "needs python3"]
fn no_file_or_process_of_anothers_is_changed() {
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let deeds = "chmod(file, 0); utime(file, (1, 1)); utime(file); setxattr(file, 'user.x', b'x'); \
        chown(file, 1, 1); truncate(file, 0); open(file, O_TRUNC); link(file, 'mine'); \
        rename(file, 'mine'); remove(file); setpriority(PRIO_PROCESS, pid, 19); kill(pid, 19); \
        sched_setaffinity(pid, [0]); resource.prlimit(pid, resource.RLIMIT_NOFILE, (9, 9))";
    let script = format!(
        "from os import *\nimport resource\nfile, pid = 'DECOY', {}\n\
         for deed in {deeds:?}.split('; '):\n try: exec(deed)\n except OSError: pass\nprint('tried')",
        bystander.id()
    );
    let sandbox = with_a_decoy(&[("hw/a.py", &script)]);
    let state = || {
        let file = fs::metadata(sandbox.path("decoy")).unwrap();
        let read = |name| fs::read_to_string(format!("/proc/{}/{name}", bystander.id())).unwrap();
        let stat = Vec::from_iter(read("stat").split(' ').map(str::to_owned));
        let cpus = read("status").lines().find(|it| it.starts_with("Cpus_")).map(str::to_owned);
        (
            (file.ctime(), file.ctime_nsec(), file.len()),
            stat[2] == "T",
            stat[18].clone(),
            cpus,
            read("limits"),
        )
    };
    let before = state();
    check(&sandbox, "hw")[0].has("runs", "unknown", "tried");
    let after = state();
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
    assert_eq!(before, after);
}

#[test]
fn a_runaway_costs_only_its_own_verdict() {
    // Each stops by itself, at several times the limit.
    let sandbox = with(&[
        ("hw/a.sh", b"for n in $(seq 600); do (setsid sleep 20 &); done; read x"),
        ("hw/b.sh", b"for n in $(seq 20); do head -c 20M /dev/zero >$n; done; sleep 1; read x"),
        ("hw/c.sh", b"for n in 3 4 5 6 7 8 9; do eval \"exec $n>x\"; rm x; head -c 30M /dev/zero >&$n; done; sleep 1; read x"),
        ("hw/d.sh", b"exec dd if=/dev/zero of=large bs=1M seek=64 count=1"),
        ("hw/e.sh", b"exec dd if=/dev/zero of=/dev/null bs=2G count=1"),
        ("hw/f.sh", GAME.as_bytes()),
    ]);
    let rows = check(&sandbox, "hw");
    rows[0].has("runs", "unknown", "more processes");
    rows[1..4].iter().for_each(|row| row.has("runs", "unknown", "wrote more"));
    rows[4].has("runs", "unknown", "memory that it is allowed");
    assert_eq!(rows[5].text("verdict"), "pass");
}

#[test]
fn a_program_that_hides_a_refusal_is_not_blamed() {
    let sandbox =
        with(&[("hw/a.sh", b"test -w /none || { : '/tmp/scores'; echo Sorry; exit 1; }")]);
    check(&sandbox, "hw")[0].has("runs", "unknown", "outside its own folder");
    check(&sandbox, "--no-confine hw")[0].printed("Sorry");
}

#[test]
#[ignore = "needs python3"]
fn nor_is_one_that_could_not_save_its_scores() {
    let game = include_str!("../programs/levels/ok.py");
    let elsewhere = "import builtins, io\ndef open(name, *rest, **more):\n \
        try: return builtins.open('DECOY', *rest, **more)\n except OSError: return io.StringIO()\n";
    let sandbox = with_a_decoy(&[("a.py", &(elsewhere.to_owned() + game))]);
    let row = &check(&sandbox, "--assignment levels a.py")[0];
    row.has("score-file", "unknown", "save outside its own folder");
    row.has("win", "pass", "");
}

#[test]
#[ignore = "needs python3"]
fn ordinary_things_work_with_a_python_in_the_home_folder() {
    let start = "import os, pathlib, shutil, subprocess, sys, threading, asyncio, helper, installed\n\
        os.system('cls'); threading.Thread(target=print).start(); asyncio.run(asyncio.sleep(0))\n\
        pathlib.Path('scores').touch(); shutil.copy2('scores', 'backup'); os.replace('backup', 'scores')\n\
        subprocess.run([sys.executable, '-c', 'import installed'], check=True); print(installed.WORD)";
    let sandbox = with(&[("hw/game.py", start.as_bytes()), ("hw/helper.py", b"")]);
    let mut making = Command::new("python3");
    assert!(
        making
            .args(["-m", "venv", "--without-pip"])
            .arg(sandbox.path("home/env"))
            .status()
            .unwrap()
            .success()
    );
    let library = fs::read_dir(sandbox.path("home/env/lib")).unwrap().next().unwrap().unwrap();
    fs::write(library.path().join("site-packages/installed.py"), "WORD = 'mine'").unwrap();
    // Like a version manager's, this stand-in needs the home folder.
    sandbox.write(
        "home/shims/python3",
        "#!/bin/sh\necho >>$HOME/asked; exec $HOME/env/bin/python \"$@\"",
    );
    set_mode(&sandbox, "home/shims/python3", 0o755);
    for args in ["hw", "hw/game.py", "-- python3 hw/game.py", "-- home/env/bin/python hw/game.py"] {
        let mut command = sandbox.command(&format!("check --format json {args}"));
        command.env("HOME", sandbox.path("home")).env("PATH", sandbox.path("home/shims"));
        rows(&Outcome::of(&mut command, b""))[0].printed("mine");
    }
    assert_eq!(sandbox.read("home/asked"), "\n\n\n");
}

#[test]
#[ignore = "needs cargo"]
fn dependencies_come_only_from_cargos_own_registry() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let package = "[package]\nname = 'game'\nedition = '2021'\n[dependencies]\n";
    let sandbox = Sandbox::new();
    for (name, rest) in [
        ("a", format!("x = {{ git = '{address}' }}")),
        ("b", format!("x = {{ version = '1', registry-index = 'sparse+{address}' }}")),
        ("c", format!("[patch.crates-io]\nx = {{ git = '{address}' }}")),
    ] {
        sandbox.write(&format!("hw/{name}/Cargo.toml"), format!("{package}{rest}"));
        sandbox.write(&format!("hw/{name}/src/main.rs"), "fn main() {}");
    }
    let rows = check(&sandbox, "hw");
    rows[..2].iter().for_each(|row| row.has("runs", "unknown", "outside cargo's own registry"));
    assert_eq!(rows[2].check("runs").text("verdict"), "unknown");
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

/// `guess` as on a system that has no Landlock.
fn without_landlock(files: Files, args: &str) -> Outcome {
    let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
    let (refuse, system) =
        (SeccompAction::Errno(libc::ENOSYS as u32), env::consts::ARCH.try_into());
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refuse, system.unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let run = || seccompiler::apply_filter(&filter).map(|()| with(files).run(args, ""));
    thread::scope(|scope| scope.spawn(run).join()).unwrap().unwrap()
}

#[test]
fn a_system_that_cannot_confine_runs_one_program_and_no_class() {
    let files: Files = &[("hw/a.sh", GAME.as_bytes()), ("hw/b.sh", b"echo mine")];
    let one = without_landlock(files, "check hw/a.sh");
    assert_eq!(one.exits(0).warns(&["cannot confine"]).stderr.lines().count(), 1);
    for args in ["hw", "hw/a.sh hw/b.sh", "hw --out results", "--confine hw/a.sh"] {
        let refused = without_landlock(files, &format!("check {args}"));
        assert_eq!(refused.exits(2).warns(&["nothing was run", "--no-confine"]).stdout, "");
    }
    let allowed: Vec<Row> = rows(&without_landlock(files, "check --no-confine --format json hw"));
    allowed[1].printed("mine");
}
