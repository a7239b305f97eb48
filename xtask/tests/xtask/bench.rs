use crate::Checkout;

/// Gives the checkout a benchmark program that reports `nanoseconds` and `check`.
fn program(checkout: &Checkout, folder: &str, name: &str, nanoseconds: u32, check: u32) {
    let folder = format!("xtask/peers/{folder}");
    let line = format!(
        r#"{{"median_ns_per_tick":{nanoseconds},"worst_over_median":1.5,"check":{check}}}"#
    );
    let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n[workspace]");
    let lock = format!("version = 4\n[[package]]\nname = '{name}'\nversion = '0.0.0'");
    checkout.write(&format!("{folder}/Cargo.toml"), &manifest);
    checkout.write(&format!("{folder}/Cargo.lock"), &lock);
    let source = format!("fn main() {{ println!(\"{{}}\", {line:?}) }}");
    checkout.write(&format!("{folder}/src/main.rs"), &source);
}

fn with_ours(nanoseconds: u32, check: u32) -> Checkout {
    let checkout = Checkout::new();
    program(&checkout, "sim", "sim-peers", 1000, 7);
    program(&checkout, "ours", "ours", nanoseconds, check);
    checkout
}

#[test]
fn a_ratio_stands_beside_its_target() {
    let checkout = with_ours(500, 7);
    let line = checkout.xtask("bench mix bluetick 256").expect(0, "");
    assert_eq!(line, "{\"median_ns_per_tick\":500,\"worst_over_median\":1.5,\"check\":7}\n");
    let churn = checkout.xtask("bench churn").expect(0, "");
    assert!(churn.contains("0.500x < 1       holds") && churn.contains("1.500  <= 2      holds"));
    assert!(churn.contains("churn hecs-tuned 100000, the worst tick over the median"));
    assert!(checkout.xtask("bench mix").expect(1, "missed: 2").contains("0.500x <= 0.33   MISSED"));
}

#[test]
fn different_work_is_not_compared() {
    assert_eq!(with_ours(1, 8).xtask("bench mix").expect(1, "check values differ"), "");
}
