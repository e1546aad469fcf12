//! Programs that run away, and programs that are only large.

#![allow(clippy::unwrap_used)]

#[path = "common/run.rs"]
mod run;

use pepita::host::limits::{Budget, memory_in_use};
use pepita::native::system::System;
use pepita::session::{Session, Setup};
use run::{Folder, pipe};

/// One text of a megabyte, ten thousand times over.
const HEAVY: &str = "let t = \"\".pad(1000000, 'x'); let l = []; l.pad(10000, t)";
const DOUBLED: &str = "let d = [0]; let e = [0]; for i in 0..60 { d = [d, d]; e = [e, e] }";

#[cfg(target_os = "linux")]
fn within_kilobytes(kilobytes: u32, entries: &str) -> run::Ran {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", &format!("ulimit -v {kilobytes}; exec \"$0\""), run::BINARY]);
    run::run(limited, entries)
}

#[cfg(target_os = "linux")]
#[test]
fn a_runaway_is_a_short_error_within_a_gigabyte() {
    let runaways = [
        ("fn f() { f() }; f()", "anidados"),
        ("let g = (); g = || [1].map(|x| g.call()); g.call()", "anidados"),
        (&format!("fn h() {{ {}h(){} }}; h()", "1 + (".repeat(400), ")".repeat(400)), "anidados"),
        ("clase A { let a = nuevo A() }; nuevo A()", "anidados"),
        ("objeto o { fn to_string() { `${this}` } }; o", "anidados"),
        ("let s = \"x\"; loop { s += s }", "memoria"),
        ("let xs = [1]; loop { xs += xs }", "memoria"),
        ("let m = #{}; for i in 0..99999999 { m[i] = i }", "m creció demasiado"),
        (
            "objeto o { let s = \"x\"; fn f() { loop { this.s += this.s } } }\no.f()\no.f()\no.f()",
            "memoria",
        ),
        ("let c = (); loop { c = objeto { let sigue = c } }\nc = ()", "memoria"),
        ("let k = || 1; loop { let j = k; k = || j }\nk = ()", "memoria"),
        ("let n = []; loop { n = [n] }", "memoria"),
        ("[].pad(1000000000000, 1)", "memoria"),
        ("(0..1000000000000).to_list()", "memoria"),
        ("\"\".pad(1000000000000, 'x')", "memoria"),
        ("let t = \"\".pad(100000, 'x'); t.replace(\"x\", t)", "memoria"),
        ("let u = []; u.pad(100000, 1); [].pad(100000, u)", "memoria"),
        (&format!("{HEAVY}\n\"\" + l\n`${{l}}`\nl.join(\"\")\n#{{l: l}}.to_json()"), "memoria"),
        (&format!("{DOUBLED}\n[].pad(1, d)"), "memoria"),
        (&format!("{}1{}", "[".repeat(9000), "]".repeat(9000)), "demasiados niveles"),
        (&format!("{}1", "1+".repeat(50_000)), "demasiado larga"),
        (&format!("1{}", ".abs()".repeat(50_000)), "demasiado larga"),
        (&format!("{}true", "! ".repeat(50_000)), "demasiado larga"),
    ];
    for (runaway, reason) in runaways {
        let entries = format!("pepita.comer(manzana)\n{runaway}\npepita.energia()\n");
        let ran = within_kilobytes(1_000_000, &entries).fails(1, reason);
        assert!(ran.out == "80\n" && ran.err.len() < 3000, "{ran:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn deep_and_long_programs_run_within_half_a_gigabyte() {
    let deep = "objeto o { fn f(n) { if n == 0 { 0 } else { [n].sum(|m| this.f(m - 1)) + 1 } } }\no.f(4000)\n";
    let chain = "let c = (); for i in 0..300000 { c = [objeto { let sigue = c }] }; c = (); 1\n";
    let ran = within_kilobytes(500_000, &format!("{deep}{chain}{}1", "1+".repeat(3999)));
    assert_eq!(ran.fine(), "4000\n1\n4000\n");
}

#[test]
fn sharing_does_not_make_a_walk_endless() {
    let ran = pipe(format!(
        "{DOUBLED}\n[d == e, d in [e], [d, e].unique().len()]\n:cambios\nd[0].clear()\n:objetos\ne"
    ))
    .fine();
    assert!(ran.starts_with("[true, true, 1]\nd: [[[[") && ran.len() < 100_000, "{ran}");
}

#[test]
fn deep_lists_are_told_apart_without_comparing_every_pair() {
    let mut session = Session::new(Setup { budget: Budget::BOT, ..System::setup() }).unwrap();
    let code = "(0..2000).map(|n| [[[[[[n % 1000]]]]]]).unique().len()";
    assert_eq!(session.transcribe(code).all_lines(), ["1000"]);
}

#[test]
fn records_that_know_their_owner_fit_a_submissions_budget() {
    let setup = Setup { budget: Budget::SUBMISSION, ..System::setup() };
    let code = "let curso = #{alumnos: []}
        curso.alumnos = (0..1000).map(|id| #{id: id, curso: curso})
        curso.alumnos.unique().len()";
    assert_eq!(Session::new(setup).unwrap().transcribe(code).all_lines(), ["1000"]);
}

#[test]
fn cycles_are_freed_while_a_program_runs() {
    // Each turn leaves a megabyte in a cycle of some kind, and a thousand of them would not fit.
    let cycles = [
        "let l = [carga]; l.push(l)",
        "let m = #{carga: carga}; m.yo = m",
        "let f = (); f = || [f, carga]",
        "objeto { let yo = this; let c = carga }",
        "objeto { let c = carga; let f = || this.c }",
        "let s = conjunto(); s.push(objeto { let c = carga; let s = s })",
    ];
    for cycle in cycles {
        let program = format!(
            "{HEAVY}; let vivo = [1]; vivo.push(vivo); for i in 0..1000 {{ let carga = t + i; {cycle} }}; vivo[1][1][0]"
        );
        assert_eq!(pipe(program).fine(), "1\n", "{cycle}");
    }
}

#[test]
fn a_world_leaves_nothing_behind() {
    let mut session = Session::new(System::setup()).unwrap();
    let mut round = || {
        let cycles = "let f = (); f = || f; let f = 1; const l = []; l.push(l); fn g() { g }; let h = g\n\
                      clase A { let yo = this; fn m() { nueva A() } }; objeto a { let b = b }; objeto b hereda A { let a = a }; b.m()";
        assert!(session.enter(cycles).reply.is_ok() && session.enter("l.push(a)").reply.is_ok());
        session = Session::new(System::setup()).unwrap();
        memory_in_use()
    };
    let after_a_few = (0..3).map(|_| round()).last();
    assert_eq!((0..30).map(|_| round()).last(), after_a_few);
}

#[test]
fn undo_does_not_keep_a_dropped_value_alive() {
    let fill = "o.poner([]); for i in 0..150 { o.dato().push([t + i]); o.dato().last().push(o.dato()) }\no.poner(0)\n";
    let entries = format!(
        "{HEAVY}\nobjeto o {{ let dato; fn dato() {{ this.dato }} fn poner(x) {{ this.dato = x }} }}\n{}o.dato()",
        fill.repeat(3)
    );
    assert_eq!(pipe(entries).fine(), "0\n");
}

#[test]
fn library_work_and_getters_count_against_a_bots_budget() {
    let bots = [
        ("une", format!("fn decidir(mar) {{ {HEAVY}; \"\" + l }}")),
        ("unicos", format!("fn decidir(mar) {{ {HEAVY}; l.unique() }}")),
        (
            "invierte",
            "const l = []; l.pad(100000, 1); fn decidir(mar) { loop { l.reverse() } }".to_owned(),
        ),
        (
            "busca",
            "const l = []; l.pad(100000, 1); fn decidir(mar) { loop { if 2 in l { break } } }"
                .to_owned(),
        ),
        (
            "pregunta",
            "objeto o { let propiedad v = 1 }
             fn decidir(mar) { let s = 0; for i in 0..60000 { s += o.v() }; \"quieto\" }"
                .to_owned(),
        ),
        ("compara", format!("fn decidir(mar) {{ {DOUBLED}; `${{d}}` }}")),
    ];
    let folder = Folder::new();
    bots.iter().for_each(|(name, bot)| folder.write(&format!("bots/{name}.rhai"), bot));
    let ran = folder
        .run(&["peces", "bots", "quieto", "--partidas", "2", "--formato", "csv"])
        .fails(1, "pasó del límite");
    assert_eq!(
        (ran.out.matches(",error,").count(), ran.out.matches("quieto,").count()),
        (12, 2),
        "{}",
        ran.out
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_long_library_work_long_parsing_and_sleep() {
    use std::io::{BufRead, BufReader};
    let variables: String = (0..400_000).map(|n| format!("let v{n} = {n}\n")).collect();
    let folder = Folder::with(&[("largo.rhai", &format!("fn f() {{\n{variables}}}"))]);
    for (flags, work) in [
        (&[][..], "loop { l.unique().len().times(|| ()) }"),
        (&[], "`${d}`"),
        (&[], "import \"largo\"; loop { }"),
        (&["--rhai"], "sleep(1000000)"),
        (&["--rhai"], "sleep(1000000.5)"),
    ] {
        let values = if flags.is_empty() { format!("{HEAVY}; {DOUBLED};") } else { String::new() };
        let code = format!("{values} print(\"{}\"); {work}", "x".repeat(10_000));
        let mut command = folder.command(&[flags, &["-e", &code]].concat());
        let mut child = command
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).fill_buf().unwrap();
        std::process::Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130), "{work}");
    }
}

#[test]
fn a_runaway_takes_nothing_from_an_earlier_entry() {
    let entries = "let tabla = (0..800000).map(|x| [x])\nlet l = [1]\nloop { l.push(2) }\n\
                   fn llenar() { let m = []; loop { m.push(1) } }; llenar()\n[tabla.len(), l]";
    assert_eq!(pipe(entries).fails(1, "se deshizo").out, "[800000, [1]]\n");
}

#[test]
fn a_runaway_that_cannot_be_taken_back_says_so() {
    let entries = "let l = (0..400000).to_list(); fn caer() { caer() }\nl.reverse(); caer()\nl[0]";
    assert_eq!(pipe(entries).fails(1, "quedó a medio hacer").out, "399999\n");
}

#[test]
fn whatever_a_runaway_filled_is_let_go() {
    let runaways = [
        ("an object", "objeto o { let l = []; fn mas() { this.l.push(1) } }; loop { o.mas() }"),
        (
            "three lists",
            "let a = []; let b = []; let c = []; loop { a.push(1); b.push(1); c.push(1) }",
        ),
    ];
    for (name, runaway) in runaways {
        let entries = format!("{runaway}\n(0..4000000).to_list().len()");
        assert_eq!(pipe(entries).fails(1, "demasiado y se descart").out, "4000000\n", "{name}");
    }
}

#[test]
fn a_large_variable_outlives_an_entry_that_could_not_change_it() {
    let entries = "let t = \"xxxxxxxxx\"; for i in 0..24 { t += t }\nt += t\nt.len()";
    assert_eq!(pipe(entries).fails(1, "límite").out, "150994944\n");
}

#[test]
fn an_import_that_was_taken_back_runs_again() {
    let folder = Folder::with(&[("cena.rhai", "pepita.comer(alpiste)")]);
    let entries =
        "fn caer() { caer() }\nimport \"cena\"; caer()\nimport \"cena\"; pepita.energia()";
    assert_eq!(folder.pipe(entries).fails(1, "se deshizo").out, "5\n");
}
