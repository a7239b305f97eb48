use crate::Checkout;

#[test]
fn ignored_tests_and_doctests_run() {
    let checkout = Checkout::new();
    checkout.write("render/src/lib.rs", "#[test] #[ignore] fn rig() { panic!() }");
    checkout.write("app/src/lib.rs", "//! ```standalone_crate\n//! assert!(true);\n//! ```");
    let results = checkout.xtask("test").expect(1, "failed");
    assert!(results.contains("rig ... FAILED") && results.contains("(line 1) ... ok"), "{results}");
}

#[test]
fn accept_and_release_run_their_own_tests_and_need_at_least_one() {
    let checkout = Checkout::new();
    checkout.xtask("accept").expect(1, "no test has `golden`");
    checkout.xtask("test --release").expect(1, "no test has `committed_recording`");

    let other = "#[test] #[ignore] fn other() { panic!() }";
    let golden = r#"#[test] #[ignore] fn golden() { std::env::var("BLUETICK_ACCEPT").unwrap(); }"#;
    let replay =
        "#[test] fn committed_recording() { assert!(!cfg!(debug_assertions)) } fn main() {}";
    checkout.write("render/src/lib.rs", &[golden, other].concat());
    checkout.write("samples/game/src/main.rs", &[replay, other].concat());
    for task in ["accept", "test --release"] {
        assert!(checkout.xtask(task).expect(0, "").contains("1 passed"));
    }
}
