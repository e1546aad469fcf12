//! The game's sound on Linux, heard by a stand-in for the system's player.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

#[path = "common/pty.rs"]
mod pty;
#[path = "common/run.rs"]
mod run;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use pty::Pty;
use run::Folder;

#[test]
fn when_one_player_fails_the_other_gets_the_sound_and_no_complaint_shows() {
    // It copies the first bytes that are not silence, and stays to take the rest.
    let listener = "tr -d '\\0' | { head -c 1000 > parte; mv parte oído; cat > /dev/null; }";
    let folder = Folder::new();
    for (name, script) in [("pacat", "echo QUEJA; echo QUEJA >&2; exit 1"), ("aplay", listener)] {
        folder.write(name, format!("#!/bin/sh\ncd '{}'\n{script}\n", folder.path("").display()));
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:/usr/bin:/bin", folder.path("").display());
    // With no enemies the game goes on, and its bubbles sound every few seconds.
    let mut game =
        Pty::spawn(&["jugar", "--regla", "enemigos=false"], &[("PATH", &path)], (80, 24));
    game.wait_for("q: salir");
    game.send(pty::UP);
    game.wait_until(|screen| {
        assert!(!screen.contents().contains("QUEJA"));
        folder.path("oído").exists()
    });
    game.send("q");
    assert_eq!(game.wait_for_exit(), 0);
    assert_eq!(fs::read(folder.path("oído")).unwrap().len(), 1000);
}
