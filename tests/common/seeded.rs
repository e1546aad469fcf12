//! Property tests that try the same inputs on every run.

use proptest::test_runner::{Config, RngSeed};

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn them into a long search.
pub fn config(cases: u32) -> Config {
    let seeded = Config {
        cases,
        rng_seed: RngSeed::Fixed(2027),
        failure_persistence: None,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(seeded)
}
