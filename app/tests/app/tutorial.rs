//! The tutorial's code is the `breakout` sample, which is compiled and tested as any other.

fn read(path: &str) -> String {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    std::fs::read_to_string(root.join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_tutorials_blocks_are_the_whole_sample_in_order() {
    let (page, source) = (read("docs/tutorial.md"), read("samples/breakout/src/main.rs"));
    let (_, mut rest) = source.split_once("use bluetick::prelude::*;\n").unwrap();
    for (block, _) in page.split("```rust\n").skip(1).filter_map(|it| it.split_once("```")) {
        let after = rest.trim_start().strip_prefix(block);
        rest = after.unwrap_or_else(|| panic!("the sample does not go on with:\n{block}"));
    }
    assert_eq!(rest, "", "the tutorial leaves this out");
}
