//! Loading materials, which needs no GPU.

use bluetick_render::{AssetFolder, Assets, RenderError};

const HEAD: &str = "fn material(in: Fragment) -> vec4f {";

fn fault(source: &str) -> (u32, String) {
    match Assets::new().material_from_source("glow.wgsl", source) {
        Err(RenderError::BadMaterial { line, cause, .. }) => (line, cause),
        other => panic!("{source} gave {other:?}"),
    }
}

#[test]
fn a_fault_has_its_line_and_cause() {
    let good = format!("{HEAD} return in.color; }}");
    for (source, line, words) in [
        (format!("{HEAD}\n\n  return in.colour;\n}}"), 3, "colour"),
        (format!("{HEAD}\n  let a = 1.0\n  return in.color;\n}}"), 3, ";"),
        (format!("// é\n{HEAD}\n  return in.uv;\n}}"), 3, "vec"),
        (format!("{HEAD}\n  return glow(in);\n}}"), 2, "glow"),
        (format!("{HEAD}\n  return in.color;\n"), 2, "ends too soon"),
        (format!("{HEAD}\n  return floats(0u);\n}}"), 2, "floats"),
        (format!("\n@group(0) @binding(0) var<uniform> time: f32;\n{good}"), 2, "parameter"),
        ("\nfn material(in: Fragment, count: u32) -> vec4f { return in.color; }".into(), 2, "`count` must be"),
        ("fn material(uv: vec2f) -> vec4f { return vec4(1.0); }".into(), 1, "in: Fragment"),
        ("fn material(in: Fragment, a: Texture, b: Texture, c: Texture) -> vec4f { return in.color; }".into(), 1, "two textures"),
        (String::new(), 1, "it has no `fn material"),
        (format!("{good}{}", " ".repeat(1 << 18)), 1, "limit"),
    ] {
        let (found, cause) = fault(&source);
        assert!(found == line && cause.contains(words), "line {found}: {cause}\n{}", source.trim_end());
    }
}

#[test]
fn a_maker_may_use_the_names_that_the_engine_does() {
    let source = format!(
        "const batch = 1.0;\nconst page = 2.0;\nfn corner() -> f32 {{ return batch * page; }}\n{HEAD} return in.color * corner(); }} // end"
    );
    _ = Assets::new().material_from_source("clash", &source).unwrap();
}

#[test]
fn a_file_is_named_with_its_line_however_it_was_saved() {
    let (folder, mut assets) = (tempfile::tempdir().unwrap(), Assets::new());
    assets.set_folder(AssetFolder::at(folder.path()));
    for (start, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        let save = |name, body| {
            std::fs::write(
                folder.path().join(name),
                format!("{start}// A glow{end}{HEAD}{end}\treturn {body};{end}}}"),
            )
            .unwrap()
        };
        save("bad.wgsl", "oops");
        save("good.wgsl", "in.color");
        let error = assets.load_material("bad.wgsl").unwrap_err().to_string();
        assert!(error.contains("bad.wgsl, line 3:"), "{error}");
        let good = assets.load_material("good.wgsl").unwrap();
        assert!(assets.unload_material(good));
    }
}
