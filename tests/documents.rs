//! Every transcript in the project holds, and every script runs.

#[path = "common/run.rs"]
mod run;

use run::{Folder, pepita, project};

#[test]
fn the_transcripts_hold() {
    for path in ["tests/transcripts", "README.md", "docs"] {
        assert!(pepita(&["probar", &project(path)]).fine().contains(" bien"));
    }
}

#[test]
fn each_example_runs() {
    let run = |script: &str| pepita(&[&project(&format!("scripts/{script}.rhai"))]).fine();
    assert!(run("pepita").ends_with("Hizo lo que quiso: tiene 83.5 y quiere volar 16.7 km\n"));
    assert!(run("tom_y_jerry").ends_with("queda en 12.9\n"));
    assert!(run("peces").contains("Final: "));
    assert!(run("nido").contains(" P . ~ ^ . m\n"));
}

/// The nest exercise's cases both win and lose the game.
#[test]
fn each_starter_fails_and_each_solution_passes() {
    let solutions = [
        ("pepita-1", "soluciones/pepita-1"),
        ("pepita-2", "soluciones/pepita"),
        ("pepita-3", "soluciones/pepita"),
        ("tom-y-jerry", "soluciones/tom-y-jerry"),
        ("referencias", "soluciones/referencias"),
        ("colecciones", "soluciones/colecciones"),
        ("errores", "soluciones/errores"),
        ("pruebas", "soluciones/pruebas"),
        ("nido", "nido"),
        ("bot", "gloton"),
        ("clases", "soluciones/clases"),
        ("herencia", "soluciones/herencia"),
        ("parcial", "soluciones/parcial"),
        ("peces", "soluciones/peces"),
    ];
    let list = pepita(&["ejercicio"]).fine();
    let listed =
        list.lines().take_while(|line| !line.is_empty()).filter_map(|line| line.split(' ').next());
    assert_eq!(listed.collect::<Vec<_>>(), solutions.map(|(name, _)| name));
    for (name, solution) in solutions {
        let folder = Folder::new();
        let said = folder.run(&["ejercicio", name]).fine();
        let command: Vec<&str> = said.lines().last().unwrap().split(' ').skip(1).collect();
        folder.run(&command).fails(1, "✗");

        let (file, solved) = (
            format!("{name}/{name}.rhai"),
            std::fs::read(project(&format!("scripts/{solution}.rhai"))).unwrap(),
        );
        folder.write(&file, &solved);
        if name == "pruebas" {
            folder.run(&command).fails(1, "✗ Tus pruebas encuentran el error");
            let tests = std::fs::read(project("scripts/soluciones/mis-pruebas.md")).unwrap();
            folder.write("pruebas/mis-pruebas.md", tests);
        }
        assert!(folder.run(&["ejercicio", name]).fine().contains("no se tocó"));
        assert_eq!(folder.read(&file).as_bytes(), solved);
        assert!(!folder.run(&command).fine().contains('✗'));
    }
}
