//! On its own, because the Ctrl-C flag belongs to the whole process.

use pepita::host::interrupt;
use pepita::render::animation;
use pepita::scene::Scene;

#[test]
fn ctrl_c_stops_a_gif() {
    interrupt::request();
    assert_eq!(
        animation::gif(60, |_| Scene::empty(800.0, 600.0)).unwrap_err().to_string(),
        "interrumpido"
    );
}
