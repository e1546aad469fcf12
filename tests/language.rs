//! Properties of the language, on seeded random programs and texts.

#![allow(clippy::unwrap_used)]

#[path = "common/seeded.rs"]
mod seeded;

use std::path::Path;
use std::rc::Rc;

use pepita::host::Files;
use pepita::host::delivery::Delivery;
use pepita::host::limits::Budget;
use pepita::native::system::System;
use pepita::render::diagram::Diagram;
use pepita::runtime::{Interpreter, echo};
use pepita::session::steps::Stepper;
use pepita::session::{Session, Setup};
use pepita::session::{completion, highlight};
use pepita::syntax::{Draft, scan};
use pepita::text::Source;
use pepita::transcript::Entries;
use proptest::prelude::*;
use proptest::sample::select;

fn ours(code: &str) -> Result<String, String> {
    let interpreter = Interpreter::new(
        Rc::new(System),
        pepita::catalog::DOMAIN,
        Budget { operations: 20_000, ..Budget::BOT },
        1,
    );
    let files: Rc<dyn Files> = Rc::new(Delivery::default());
    let value = interpreter.run(&Source::new("", code, Path::new("")), &files);
    value.map(|value| echo(&value, 10_000)).map_err(|problem| problem.report().to_string())
}

fn number() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        (-9..9).prop_map(|n: i32| format!("({n})")),
        select(&["a", "b", "xs[0]", "xs[-1]", "m.k", "xs.len()", "m.l[0]", "s.len"][..])
            .prop_map(String::from)
    ];
    let forms = [
        "(X + Y)",
        "(X - Y)",
        "(X * Y % 97)",
        "(if X < Y { 1 } else { 2 })",
        "doble(X)",
        "[X, Y][1]",
        "X.max(Y)",
        "[X, Y].map(|v| v + b).reduce(|t, v| t + v, 0)",
        "(switch X { 0 | 1 => Y, 2..5 if true => 3, _ => 4 })",
        "`${X}/${ { Y } }`.len()",
        "(#{p: X}?.q ?? Y)",
        "(|v| v - 1).call(X)",
        "xs.filter(|v| v > 0).len()",
        "(if X in xs { Y } else { 0 })",
        "{ let t = X; t += Y; t }",
        "(X & 7 | 1 << 2)",
        "[X].map(doble)[0]",
        "(loop { break X; })",
        "{ let c = X; let f = || c += 1; f.call(); c }",
        "[X, Y].index_of(|v| v > 0)",
        "[X, Y].zip([1, 2], |p, q| p * q)[-1]",
        "(X).abs().sign()",
    ];
    leaf.prop_recursive(3, 12, 2, move |inner| {
        (select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, x, y)| format!("({})", form.replace('X', &x).replace('Y', &y)))
    })
}

/// Statements that each end in `;` and a line end.
fn statements() -> impl Strategy<Value = String> {
    let simple = [
        "a = X",
        "b += X",
        "let a = X",
        "xs.push(X)",
        "xs[0] = X",
        "m.k -= X",
        "m.l.push(X)",
        "m[\"l\"].insert(0, X)",
        "s += X",
        "xs.reverse()",
        "xs.sort()",
        "xs = xs.extract(0, 3) + [X]",
        "xs.retain(|v, i| i == 0 || v > a)",
        "s = s.sub_string(0, 5) + X",
        "m.l[0] += X",
        "push(xs, X)",
        "a = X\n  + 1",
        "xs\n  .push(X)",
    ];
    let simple = (select(simple.to_vec()), number())
        .prop_map(|(form, x)| format!("{};\n", form.replace('X', &x)));
    let blocks = [
        "if X > 0 {\nY}\nelse\n{\nb = 1;\n};\n",
        "for i in 0..2\n{\nY};\n",
        "do {\nY}\nwhile false;\n",
        "loop {\nYbreak;\nb = 7;\n};\n",
        "try {\nYthrow X;\n}\ncatch (e)\n{\nb = e;\n};\n",
        "{\nY};\n",
        "switch X {\n0 => {\nY}\n_ => b = 2,\n};\n",
        "YY",
    ];
    let nested = simple.prop_recursive(3, 10, 2, move |inner| {
        (select(blocks.to_vec()), number(), inner)
            .prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y))
    });
    prop::collection::vec(nested, 1..6).prop_map(|all| all.concat())
}

fn program() -> impl Strategy<Value = String> {
    let start =
        "let a = 1;\nlet b = 2;\nlet s = \"\";\nlet xs = [3, 4];\nlet m = #{k: 5, l: [6]};\n";
    let end = "fn doble(v) { v * 2 }\n[a, b, s, xs, m.k, m.l]";
    statements().prop_map(move |middle| format!("{start}{middle}{end}"))
}

fn soup() -> impl Strategy<Value = String> {
    let words = "objeto objeto o x fn let const this this. . ?. ( ) () { } { } [ ] #{ ; , = += /= / % | || => if else for in while do switch \
                 try catch return throw break private export import as :: ! - 1 2.0 \"a\" \" ' ` ${ \\ // /// /* */ #\" \"# é “ 🐟 push len call clase hereda nuevo super propiedad Error === ..";
    let word = prop_oneof![8 => select(words.split(' ').collect::<Vec<_>>()), 3 => Just(" "), 1 => Just("\n")];
    let starts =
        select(&["", "let x = [1]; ", "objeto o { let x = [o]; fn f(x) { ", "objeto o { "][..]);
    (
        starts,
        prop::collection::vec(word, 0..14),
        select(&["", " ", "}", "} }; o.f(1)"][..]),
        select(&["", " "][..]),
    )
        .prop_map(|(start, words, end, between)| format!("{start}{}{end}", words.join(between)))
}

proptest! {
    #![proptest_config(seeded::config(300))]

    #[test]
    fn plain_rhai_keeps_its_meaning(code in program()) {
        let mut engine = rhai::Engine::new();
        engine.set_max_expr_depths(0, 0);
        match engine.eval::<rhai::Dynamic>(&code) {
            Ok(value) => prop_assert_eq!(ours(&code), Ok(format!("{value:?}"))),
            Err(error) => prop_assert!(false, "the generated program is not valid Rhai: {}", error),
        }
    }

    #[test]
    fn a_line_end_is_as_good_as_a_semicolon(code in program()) {
        prop_assert_eq!(Ok(ours(&code).unwrap()), ours(&code.replace(";\n", "\n")));
    }

    #[test]
    fn own_objects_answer_as_the_built_in_ones(entries in prop::collection::vec(message(), 1..30)) {
        let (mut built_in, mut own) = (Session::new(System::setup()).unwrap(), Session::new(System::setup()).unwrap());
        for solution in [include_str!("../scripts/soluciones/pepita.rhai"), include_str!("../scripts/soluciones/tom-y-jerry.rhai")] {
            prop_assert!(own.enter(solution).reply.is_ok());
        }
        for entry in entries.iter().map(String::as_str).chain(["[pepita.energia(), tom.energia()]"]) {
            let expected = built_in.transcribe(entry);
            prop_assert!(expected.problem.is_none());
            prop_assert_eq!(own.transcribe(entry).all_lines(), expected.all_lines(), "{}", entry);
        }
    }
}

const WORLD: &str = "clase Caja { let propiedad dentro = (); const propiedad cosas = [] }
objeto a hereda Caja { }; objeto b hereda Caja { }
const l = [3, 1, 2]; const larga = (0..200).to_list(); const s = #{1, a}; const m = #{x: 1, y: [2], z: 3}";
const EVERYTHING: &str = "[a.dentro(), a.cosas(), b.dentro(), b.cosas(), l, larga, s, m, pepita.energia(), oceano.acto()]";

fn change() -> impl Strategy<Value = String> {
    let forms = "L.push(V);L.insert(0, V);L.pop();L.shift();L[0] = V;L.remove(V);L.reverse();L.clear();L += [V];L.pad(5, V);L.retain(|x| x !== V);\
        L.sort(|x| type_of(x));L.truncate(2);for i in 0..40 { L.push(i) };s.push(N);s.remove(N);s.remove(a);s.clear();m[N] = V;m.remove(\"y\");m.remove(N);\
        m.x = V;m.clear();a.dentro(V);b.dentro(V);pepita.comer(N);oceano.avanzar(N);L.push(azar(9))";
    let lists = ["l", "larga", "a.cosas()", "b.cosas()", "m.y", "a.dentro()"];
    let values = ["1", "\"t\"", "a", "l", "[4]", "b.cosas()", "m", "nueva Caja()"];
    (
        select(forms.split(';').map(str::trim).collect::<Vec<_>>()),
        select(lists.to_vec()),
        select(values.to_vec()),
        0..4_u8,
    )
        .prop_map(|(form, list, value, n)| {
            let list = if form.contains("+=") { "l" } else { list };
            let change = form.replace('L', list).replace('N', &n.to_string()).replace('V', value);
            // A text answers another and does not change, and no `catch` takes a lost value.
            format!("try {{ if type_of({list}) != \"string\" {{ {change} }} }} catch {{ () }}")
        })
}

proptest! {
    #![proptest_config(seeded::config(300))]

    #[test]
    fn watching_changes_nothing(entries in prop::collection::vec(prop::collection::vec(change(), 1..6), 1..4)) {
        let setup = Setup { echo_width: 20_000, ..System::setup() };
        let [mut plain, mut watched] = [(); 2].map(|()| Session::new(setup.clone()).unwrap());
        let mut typed = vec![WORLD.to_owned()];
        // Those that make objects of their own, too.
        let entries = entries.iter().map(|entry| format!("let k = nueva Caja(); k.dentro(1); k.cosas().push(k)\n{}", entry.join("\n")));
        typed.extend(entries);
        for entry in &typed {
            prop_assert!(plain.enter(entry).reply.is_ok());
            let stepped = format!(":pasos {}", entry.trim());
            prop_assert!(watched.enter(&stepped).reply.is_ok());
            prop_assert_eq!(watched.transcribe(EVERYTHING).all_lines(), plain.transcribe(EVERYTHING).all_lines());
        }
        // The objects of the last step are the world's.
        let (last, earlier) = typed.split_last().unwrap();
        let prepare = |session: &mut Session| earlier.iter().for_each(|entry| drop(session.enter(entry)));
        let mut stepper = Stepper::new(setup, prepare, &format!("{last}\npepita.energia()")).unwrap();
        stepper.moment(0);
        let unnumbered = |diagram: Diagram| diagram.objects.into_iter().map(|it| it.attributes).collect::<Vec<_>>();
        let mut at_the_end = stepper.moment(stepper.count() - 1).unwrap().diagram.unwrap();
        prop_assert_eq!(at_the_end.variables.remove(0).name, "this");
        prop_assert_eq!(&at_the_end.variables, &plain.diagram().0.variables);
        prop_assert_eq!(unnumbered(at_the_end), unnumbered(plain.diagram().0));
        for _ in &typed {
            prop_assert_eq!(watched.enter(":deshacer").reply.is_ok(), plain.enter(":deshacer").reply.is_ok());
            for query in [EVERYTHING, "[k.dentro(), k.cosas().len(), azar(1000)]"] {
                prop_assert_eq!(watched.transcribe(query).all_lines(), plain.transcribe(query).all_lines());
            }
        }
    }

    #[test]
    fn undo_restores_everything(entries in prop::collection::vec(prop::collection::vec(change(), 1..8), 1..6), shows_changes: bool) {
        let mut session = Session::new(Setup { echo_width: 20_000, ..System::setup() }).unwrap();
        prop_assert!(session.enter(WORLD).reply.is_ok());
        session.enter(if shows_changes { ":cambios" } else { "" });
        let mut states = Vec::new();
        for entry in entries {
            states.push(session.transcribe(EVERYTHING).all_lines());
            let entry = format!("tom.correr(1)\n{}", entry.join("\n"));
            prop_assert!(session.enter(&entry).reply.is_ok());
        }
        for state in states.into_iter().rev() {
            prop_assert!(session.enter(":deshacer").reply.is_ok());
            prop_assert_eq!(session.transcribe(EVERYTHING).all_lines(), state);
        }
        let first_draws = |session: &mut Session| session.transcribe("[azar(1000), azar(1000)]").all_lines();
        prop_assert_eq!(first_draws(&mut session), first_draws(&mut Session::new(System::setup()).unwrap()));
    }

    #[test]
    fn decimals_come_out_as_on_paper(a in -99_999_999_i64..99_999_999, b in -99_999_i64..99_999) {
        let written = |units: i64, places: u32| {
            let (sign, scale) = (if units < 0 { "-" } else { "" }, 10_i64.pow(places));
            format!("({sign}{}.{:0width$})", units.abs() / scale, units.abs() % scale, width = places as usize)
        };
        let (x, y) = (written(a, 2), written(b, 2));
        let (sum, difference, product) = (written(a + b, 2), written(a - b, 2), written(a * b, 4));
        let code = format!("[{x} + {y} - {sum}, {x} - {y} - {difference}, {x} * {y} - {product}, {x} + 0.01 > {x}]");
        prop_assert_eq!(ours(&code), Ok("[0, 0, 0, true]".to_owned()));
    }
}

fn message() -> impl Strategy<Value = String> {
    let forms = "pepita.comer(F) pepita.comer(F) pepita.volar(N) pepita.energia(N) pepita.energia() pepita.estaCansada() pepita.estaDebil() \
        pepita.estaFeliz() pepita.cuantoQuiereVolar() pepita.haceLoQueQuieras() F.calorias() mijo.mojarse() mijo.secarse() mijo.estaMojado() \
        canelones.ponerSalsa() canelones.sacarSalsa() canelones.ponerQueso() canelones.sacarQueso() canelones.tieneSalsa() canelones.tieneQueso() \
        tom.comer(R) tom.correr(N) tom.energia(N) tom.velocidadMaxima() tom.puedeComer(N) tom.quiereComer(R,N) jerry.cumplirAños() jerry.edad(N) jerry.edad() R.peso()";
    let (foods, mice) = (["alpiste", "manzana", "mijo", "canelones"], ["jerry", "nibbles"]);
    (
        select(forms.split_whitespace().collect::<Vec<_>>()),
        select(foods.to_vec()),
        select(mice.to_vec()),
        0..170,
    )
        .prop_map(|(form, food, mouse, n)| {
            form.replace("(F", &format!("({food}"))
                .replace("F.", &format!("{food}."))
                .replace('R', mouse)
                .replace('N', &(f64::from(n) * 2.5).to_string())
        })
}

proptest! {
    #![proptest_config(seeded::config(5000))]

    #[test]
    fn no_text_breaks_anything(text in prop_oneof![9 => soup(), 1 => "\\PC{0,20}"]) {
        let mut end = 0;
        for lexeme in scan(&text) {
            prop_assert!(end <= lexeme.span.start && text.get(lexeme.span.range()).is_some());
            end = lexeme.span.end;
        }
        let mut draft = Draft::default();
draft.push_line(&text);
draft.is_complete();
        Entries::of(&text).for_each(drop);
        let session = Session::new(System::setup()).unwrap();
        let world = session.world();
        prop_assert!(text.is_char_boundary(completion::complete(world, &text).0));
        completion::parameters(world, &text);
        highlight::highlight(world, &text);
        let outcome = ours(&text);
        prop_assert!(!outcome.clone().is_err_and(|report| report.contains("falla interna")), "{:?}", outcome);
    }
}
