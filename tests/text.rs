//! Words, answers and paths, compared as people mean them.

use std::path::Path;

use pepita::host::Files;
use pepita::host::delivery::Delivery;
use pepita::text::alphabetical;
use pepita::text::values::{same_in_any_order, split_comment};

#[test]
fn words_sort_as_in_a_dictionary() {
    let sorted = ["Álamo", "ave", "nube", "ñandú", "oso", "papa", "Papa", "papá", "Zoe"];
    let mut words = sorted;
    words.reverse();
    words.sort_by(|a, b| alphabetical(a, b));
    assert_eq!(words, sorted);
}

#[test]
fn only_sets_and_maps_may_change_their_order() {
    assert!(same_in_any_order("[#{1, 2}, #{\"a\": #{x, y}}]", "[#{2, 1}, #{\"a\": #{y, x}}]"));
    assert!(same_in_any_order("#{',', \"}\\\"\"}", "#{\"}\\\"\", ','}"));
    for (one, other) in [
        ("#{[1, 2]}", "#{[2, 1]}"),
        ("[#{1}, #{2}]", "[#{2}, #{1}]"),
        ("#{\"a\": 1, \"b\": 2}", "#{\"a\": 2, \"b\": 1}"),
        ("\"#{1, 2}\"", "\"#{2, 1}\""),
        ("#{1, 2", "#{2, 1"),
    ] {
        assert!(!same_in_any_order(one, other), "{one}");
    }
}

#[test]
fn a_comment_starts_outside_quotes_and_after_a_space() {
    assert_eq!(split_comment("\"a // b\"  // c"), ("\"a // b\"", "  // c"));
    assert_eq!(split_comment("l'eau http://x // c"), ("l'eau http://x", " // c"));
}

#[test]
fn a_path_finds_its_file_as_on_any_system_and_never_leaves() {
    let mut delivery = Delivery::shown_in("tp");
    for name in ["src\\An\u{303}o.rhai", "ave.rhai.txt", "a.rhai", "A.rhai"] {
        delivery.add(name, Ok(name.into()));
    }
    let read = |path: &str| delivery.read(Path::new(path)).ok();
    for path in ["tp/src/año.rhai", "tp/.\\SRC\\AÑO.RHAI", "tp/x/../src//an\u{303}o.rhai"] {
        assert_eq!(read(path), Some("src\\An\u{303}o.rhai".into()), "{path}");
    }
    assert_eq!(read("tp/Ave.rhai"), Some("ave.rhai.txt".into()));
    assert_eq!(read("tp/a.rhai"), Some("a.rhai".into()));
    for path in ["tp/../a.rhai", "tp/../tp/a.rhai", "/a.rhai", "a.rhai", "tp/src/ano.rhai"] {
        assert_eq!(read(path), None, "{path}");
    }
}
