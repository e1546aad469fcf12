//! Writing and reading where the file system gets in the way: links, owners, pipes, a full disk
//! and a signal at the worst moment.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{TryRecvError, channel};

use run::Folder;

/// Runs a shell command in which `$0` is the program.
fn shell(folder: &Folder, script: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-c", script, run::BINARY]).current_dir(folder.path(""));
    command
}

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_hard_link_shares_the_new_contents() {
    let folder = Folder::new();
    folder.pipe(":diagrama d.svg").fine();
    fs::hard_link(folder.path("d.svg"), folder.path("copia.svg")).unwrap();
    for name in ["larguísimo", "x"] {
        folder.pipe(format!("let {name} = pepita\n:diagrama d.svg\n:diagrama {name}.svg")).fine();
        assert_eq!(folder.read("copia.svg"), folder.read(&format!("{name}.svg")));
    }
}

#[test]
fn a_symbolic_link_stays_one_even_if_it_dangles() {
    let folder = Folder::with(&[("clase/x", "")]);
    symlink("clase/enlace.md", folder.path("s.md")).unwrap();
    symlink("real.md", folder.path("clase/enlace.md")).unwrap();
    folder.pipe("111\n:guardar s.md\n222\n:guardar s.md").fine();
    assert!(folder.read("clase/real.md").contains("222"));
    assert!(folder.path("s.md").is_symlink() && folder.path("clase/enlace.md").is_symlink());
    symlink("círculo.md", folder.path("círculo.md")).unwrap();
    folder.pipe("1\n:guardar círculo.md").fails(1, "no se puede escribir círculo.md");
}

#[test]
fn a_file_keeps_its_owner_and_its_permissions() {
    let folder = Folder::new();
    folder.pipe(":diagrama d.svg").fine();
    let path = folder.path("d.svg");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o660)).unwrap();
    let access = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    for name in ["primera", "segunda"] {
        let before = access();
        folder.pipe(format!("let {name} = pepita\n:diagrama d.svg")).fine();
        assert!(folder.read("d.svg").contains(name));
        assert_eq!(access(), before);
        // Only root can give a file away. For anyone else the second round repeats the first.
        let _ = chown(&path, Some(4321), Some(4321));
    }
}

#[test]
fn a_full_disk_leaves_the_old_file_or_none() {
    let folder = Folder::new();
    folder.pipe(":diagrama solo.svg\n:diagrama enlazado.svg").fine();
    fs::hard_link(folder.path("enlazado.svg"), folder.path("otro.svg")).unwrap();
    let old = folder.read("solo.svg");
    let typed = "let ave = pepita\n:diagrama solo.svg\n:diagrama enlazado.svg\n:diagrama nuevo.svg";
    let ran = run::run(shell(&folder, "ulimit -f 1; exec \"$0\""), typed);
    assert_eq!(ran.err.matches("el disco no admite").count(), 3, "{}", ran.err);
    assert_eq!([folder.read("solo.svg"), folder.read("enlazado.svg")], [old.as_str(); 2]);
    assert_eq!(names(&folder), ["enlazado.svg", "otro.svg", "solo.svg"]);
}

#[test]
fn a_named_pipe_or_a_device_is_refused_and_a_shells_pipe_is_read() {
    let folder = Folder::new();
    assert!(shell(&folder, "mkfifo tubo.rhai tubo.md tubo.svg").status().unwrap().success());
    let entries =
        [":cargar tubo.rhai", ":guardar tubo.md", ":diagrama tubo.svg", ":cargar /dev/null"];
    for entry in entries {
        folder.pipe(format!("1\n{entry}")).fails(1, "no es un archivo común");
    }
    for script in ["\"$0\" <(echo 'print(42)')", "echo 'print(42)' | \"$0\" /dev/stdin"] {
        assert_eq!(run::run(shell(&folder, script), "").fine(), "42\n");
    }
}

#[test]
fn a_signal_during_a_write_leaves_a_whole_file_and_no_draft() {
    for name in ["TERM", "HUP", "INT"] {
        let folder = Folder::new();
        let mut child = folder.command(&[]).stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // The input ends with this channel, so a signal that is ignored fails the test and does not hang it.
        let (open, line) = channel::<()>();
        std::thread::spawn(move || {
            while line.try_recv() == Err(TryRecvError::Empty) {
                _ = input.write_all(b":diagrama d.svg\n");
            }
        });
        let caught_writing = (0..10_000).any(|_| {
            signal(&child, "CONT");
            signal(&child, "STOP");
            names(&folder).len() == 2
        });
        signal(&child, name);
        signal(&child, "CONT");
        drop(open);
        assert!(!child.wait().unwrap().success() && caught_writing);
        assert_eq!(names(&folder), ["d.svg"], "{name}");
        assert!(folder.read("d.svg").ends_with("</svg>\n"));
    }
}

#[test]
fn a_hangup_is_still_ignored_under_nohup() {
    let folder = Folder::new();
    let mut command = shell(&folder, "exec nohup \"$0\"");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in ["1", "2"] {
        writeln!(child.stdin.as_ref().unwrap(), "{number}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), number);
        signal(&child, "HUP");
    }
    assert!(child.wait().unwrap().success());
}
